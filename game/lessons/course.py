"""Lists the lessons in the order in which they are best taken."""

from game.lessons import first_game, patterns, reasoning, variants

LESSONS = {
    lesson.slug: lesson
    for lesson in (
        first_game.FIRST_GAME,
        patterns.ONE_NUMBER,
        patterns.ONE_ONE,
        patterns.ONE_TWO,
        patterns.ONE_TWO_ONE,
        patterns.ONE_TWO_TWO_ONE,
        reasoning.KNOWN_MINES,
        reasoning.CORNERS_AND_HOLES,
        reasoning.COUNTING,
        reasoning.GUESSING,
        reasoning.LOOKING_AHEAD,
        variants.KNIGHT_BOARDS,
        variants.NEGATIVE_MINES,
    )
}
"""The key is the slug. A player's progress is stored under it, so a slug never changes."""
