"""Holds the lessons on the knight and negative variants."""

from game.lessons.lesson import Exercise, Goal, Lesson
from game.messages import translatable
from game.variants import KNIGHT, NEGATIVE

KNIGHT_BOARDS = Lesson(
    "knight",
    translatable("Knight boards"),
    translatable("Numbers count a knight’s move away."),
    (
        Exercise(
            Goal.FLAG,
            "o..*./..m../.m..*/*....",
            translatable(
                "Here a number counts the cells a knight’s move away: two steps one way, and "
                "one to the side. Point at it, or hold it, to see them."
            ),
            translatable("From the corner, the 2 at A reaches only B and C. Both are mines."),
            named="0,0 2,1 1,2",
            variant=KNIGHT,
        ),
        Exercise(
            Goal.OPEN,
            "o..*o/..F../.F.s*/*....",
            translatable(
                "The cells right beside a number tell it nothing. Does the 1 have its mine already?"
            ),
            translatable("The 1 at A reaches only one flag and B. So B is safe."),
            named="4,0 3,2",
            variant=KNIGHT,
        ),
        Exercise(
            Goal.OPEN,
            "o..*../..F.s./.F...s/*..o.*/.s..*s/..s.s.",
            translatable("In the middle of the board, a number reaches eight cells."),
            translatable(
                "The 2 at A reaches both flags. The other six cells that it reaches are safe."
            ),
            named="3,3",
            variant=KNIGHT,
        ),
    ),
)

NEGATIVE_MINES = Lesson(
    "negative",
    translatable("Negative mines"),
    translatable("Some mines count −1, and can cancel others."),
    (
        Exercise(
            Goal.FLAG,
            "oooo/oooo/oons/oos*/oon.",
            translatable(
                "A negative mine counts −1, and is just as deadly. Flag a cell twice to give "
                "it the negative flag."
            ),
            translatable("The −1 at A has only one covered neighbour, so B is a negative mine."),
            named="1,1 2,2",
            variant=NEGATIVE,
        ),
        Exercise(
            Goal.FLAG,
            ".*-../sFsns/ooooo",
            translatable("A 0 is not a blank. It has mines around it, and they cancel."),
            translatable(
                "The 1s leave no room for a mine at A. So for the 0 at B, the flag must be "
                "cancelled by a negative mine at C."
            ),
            named="2,1 2,2 3,1",
            variant=NEGATIVE,
        ),
        Exercise(
            Goal.OPEN,
            "oo*s/oo-s",
            translatable("One mine of each sign is left. What must a 0 have beside it?"),
            translatable("The 0s need both mines, at A and B. So C and D are safe."),
            named="2,0 2,1 3,0 3,1",
            variant=NEGATIVE,
        ),
    ),
)
