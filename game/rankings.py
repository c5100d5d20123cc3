"""The names of the levels' high-score tables, such as `expert/classic/random`.

A table belongs to a board, and not to a level's name. So a renamed level keeps its scores, and a
resized one starts a new table, since its times can't be compared with the old ones.
"""

from game.levels import LEVELS, Settings
from game.variants import VARIANTS

# Stored scores use these names, so this table never changes, whatever happens to the levels. Any
# other board is named by its size and mines, as in `12x12x20`.
_STORED_NAMES = {
    (9, 9, 10): "beginner",
    (16, 16, 25): "intermediate",
    (16, 16, 40): "advanced",
    (30, 16, 99): "expert",
}
_STORED_NEGATIVE_NAMES = {
    (9, 9, 10): "beginner",
    (16, 16, 25): "intermediate",
    (16, 16, 32): "advanced",
    (30, 16, 56): "expert",
}


def level_ranking(settings: Settings) -> str:
    """Return the name of the table that a win with these settings enters."""
    variant, width, height, mines = settings.board
    names = _STORED_NEGATIVE_NAMES if variant == "negative" else _STORED_NAMES
    board = names.get((width, height, mines), f"{width}x{height}x{mines}")
    return f"{board}/{variant}/{'no-guess' if settings.no_guess else 'random'}"


_ALL_SETTINGS = [
    level.settings(variant, no_guess=no_guess)
    for level in LEVELS.values()
    for variant in VARIANTS.values()
    for no_guess in (False, True)
]
SETTINGS_BY_RANKING = {level_ranking(settings): settings for settings in _ALL_SETTINGS}
LEVEL_BY_RANKING = {ranking: settings.level for ranking, settings in SETTINGS_BY_RANKING.items()}
