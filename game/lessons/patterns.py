"""Holds the lessons on one number, and on the patterns that numbers make along a wall."""

from game.lessons.lesson import Exercise, Goal, Lesson
from game.messages import translatable

_ONE_ONE = translatable(
    "The 1 at A has its mine in one of two cells. The 1 at B touches both, so its "
    "third cell, C, is safe."
)
_ONE_TWO = translatable(
    "The 2 at B gets only one mine from the cells that it shares with the 1 at A. "
    "So C is a mine, and D is safe."
)
_ONE_TWO_ONE = translatable("The mines lie beside the 1s, at A and B. So C, beside the 2, is safe.")
_ONE_TWO_TWO_ONE = translatable(
    "The mines lie beside the 2s, at A and B. So C and D, beside the 1s, are safe."
)
_TURNED = translatable("The pattern works in any direction.")
_HIDDEN = translatable("Find the pattern among the other numbers.")

ONE_NUMBER = Lesson(
    "one-number",
    translatable("One number"),
    translatable("Most moves need just a single number."),
    (
        Exercise(
            Goal.FLAG,
            "oooo/oooo/ooms/oos./oom*",
            translatable(
                "When a number has just as many covered neighbours as it says, they are all mines."
            ),
            translatable("The 1 at A has only one covered neighbour, so B is a mine."),
            named="1,1 2,2",
        ),
        Exercise(
            Goal.FLAG,
            ".*..*/smmms/ooooo/ooooo",
            translatable("Larger numbers work the same way. Count the covered neighbours of each."),
            translatable("The 3 at A has only three covered neighbours, so B, C and D are mines."),
            named="2,2 1,1 2,1 3,1",
        ),
        Exercise(
            Goal.OPEN,
            ".*moo/*.soo/msFoo/ooooo/ooooo",
            translatable("When a number already has all its mines, its other neighbours are safe."),
            translatable("The flag is the one mine of the 1s at A and B, so C and D are safe."),
            named="2,3 3,2 1,2 2,1",
        ),
    ),
)

ONE_ONE = Lesson(
    "one-one",
    translatable("The 1-1 pattern"),
    translatable("Two 1s that share one mine."),
    (
        Exercise(
            Goal.OPEN,
            ".*..*/*.s*./ooooo/ooooo",
            translatable(
                "The 1 at the edge touches two covered cells. The next 1 touches the same "
                "two, and a third. Can that third cell be a mine?"
            ),
            _ONE_ONE,
            named="0,2 1,2 2,1",
        ),
        Exercise(
            Goal.OPEN,
            "oom./oos*/oos./oom.",
            _TURNED,
            _ONE_ONE,
            named="1,0 1,1 2,2",
        ),
        Exercise(
            Goal.OPEN,
            ".*..*/*.s*./oos.*",
            translatable("The second 1 may touch more than one extra cell."),
            translatable(
                "The mine of the 1 at A is also the mine of the 1 at B. So both C and D are safe."
            ),
            named="0,2 1,2 2,1 2,2",
        ),
    ),
)

ONE_TWO = Lesson(
    "one-two",
    translatable("The 1-2 pattern"),
    translatable("A 2 needs one more mine than the 1 beside it."),
    (
        Exercise(
            Goal.FLAG,
            ".*..*/*.m*./ooooo/ooooo",
            translatable(
                "A 1 and a 2 share two covered cells, which can hold only one mine. Where is "
                "the 2’s other mine?"
            ),
            translatable(
                "The 2 at B gets only one mine from the cells that it shares with the 1 at A. "
                "So C is a mine."
            ),
            named="0,2 1,2 2,1",
        ),
        Exercise(
            Goal.OPEN,
            "..*.*./mssmms/oooooo/oooooo",
            translatable(
                "The 2 needs one mine in the shared cells, and that uses up the 1. Look on "
                "the far side of the 1."
            ),
            _ONE_TWO,
            named="2,2 3,2 4,1 1,1",
        ),
        Exercise(
            Goal.OPEN,
            "*moo/.moo/.soo/*moo/.soo",
            _TURNED,
            _ONE_TWO,
            named="2,3 2,2 1,1 1,4",
        ),
    ),
)

ONE_TWO_ONE = Lesson(
    "one-two-one",
    translatable("The 1-2-1 pattern"),
    translatable("The mines lie beside the 1s."),
    (
        Exercise(
            Goal.FLAG,
            ".*..*/smsms/ooooo/ooooo",
            translatable(
                "1-2-1 is the 1-2 pattern twice, once from each side. Each gives you a mine."
            ),
            _ONE_TWO_ONE,
            named="1,1 3,1 2,1",
        ),
        Exercise(
            Goal.OPEN,
            "oom./oos*/oom.",
            _TURNED,
            _ONE_TWO_ONE,
            named="2,0 2,2 2,1",
        ),
        Exercise(
            Goal.OPEN,
            "ooooooo/ooooooo/mssmsms/.*...*.",
            _HIDDEN,
            _ONE_TWO_ONE,
            named="3,2 5,2 4,2",
        ),
    ),
)

ONE_TWO_TWO_ONE = Lesson(
    "one-two-two-one",
    translatable("The 1-2-2-1 pattern"),
    translatable("The mines lie beside the 2s."),
    (
        Exercise(
            Goal.FLAG,
            "*..*/smms/oooo/oooo",
            translatable(
                "1-2-2-1 is also the 1-2 pattern twice. Begin at each 1, and look past its 2."
            ),
            _ONE_TWO_TWO_ONE,
            named="1,1 2,1 0,1 3,1",
        ),
        Exercise(
            Goal.OPEN,
            "oos./oom*/oom./oos.",
            _TURNED,
            _ONE_TWO_TWO_ONE,
            named="2,1 2,2 2,0 2,3",
        ),
        Exercise(
            Goal.OPEN,
            ".*...*../mssmmssm/oooooooo/oooooooo",
            _HIDDEN,
            _ONE_TWO_TWO_ONE,
            named="3,1 4,1 2,1 5,1",
        ),
    ),
)
