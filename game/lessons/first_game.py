"""Holds the first lesson, which goes through one small game a move at a time."""

from game.lessons.lesson import Exercise, Goal, Lesson
from game.messages import translatable

_BOARD = "...../...../..*.*/...../..*.."

FIRST_GAME = Lesson(
    "first-game",
    translatable("Your first game"),
    translatable("Clear a small board in two minutes, one move at a time."),
    (
        Exercise(
            Goal.FOLLOW,
            _BOARD,
            translatable(
                "Three of these cells hide a mine. You win by opening all the others. The "
                "first is always safe: click or tap A."
            ),
            named="0,0",
            move="reveal:0,0",
        ),
        Exercise(
            Goal.FOLLOW,
            _BOARD,
            translatable(
                "Each number counts the mines in the eight cells around it. The 1 at A touches "
                "only one covered cell, so B must be a mine. Put a flag on B."
            ),
            named="1,1 2,2",
            before="reveal:0,0",
            move="flag:2,2",
        ),
        Exercise(
            Goal.FOLLOW,
            _BOARD,
            translatable(
                "The 1 at A touches your flag, so it already has its one mine. Its "
                "other covered neighbour, B, must be safe. Open B."
            ),
            named="2,1 3,2",
            before="reveal:0,0 flag:2,2",
            move="reveal:3,2",
        ),
        Exercise(
            Goal.FOLLOW,
            _BOARD,
            translatable(
                "Your turn. The 2 at A touches two mines, and you have flagged one of them. "
                "Find the other, and flag it."
            ),
            named="3,1",
            before="reveal:0,0 flag:2,2 reveal:3,2",
            move="flag:4,2",
        ),
        Exercise(
            Goal.FOLLOW,
            _BOARD,
            translatable(
                "The 2 at A has both its flags. Click or tap the number itself, and all its "
                "other neighbours open at once. That is called a chord."
            ),
            named="3,2",
            before="reveal:0,0 flag:2,2 reveal:3,2 flag:4,2",
            move="chord:3,2",
        ),
        Exercise(
            Goal.CLEAR,
            _BOARD,
            translatable(
                "Now finish the board. Look for a number that already has its mines, and open "
                "the cells around it."
            ),
            translatable(
                "You have cleared the board! Every game is won like this: find the sure "
                "mines, then open what they make safe."
            ),
            before="reveal:0,0 flag:2,2 reveal:3,2 flag:4,2 chord:3,2",
        ),
    ),
)
