"""Holds the lessons on known mines, corners, counting and guessing."""

from game.lessons.lesson import Exercise, Goal, Lesson
from game.messages import translatable

KNOWN_MINES = Lesson(
    "known-mines",
    translatable("Taking away known mines"),
    translatable("Subtract the flags, and a pattern appears."),
    (
        Exercise(
            Goal.OPEN,
            ".*..*/*.s*./ooooo/Foooo",
            translatable(
                "A 2 that touches one known mine needs only one more, so read it as a 1. "
                "Which pattern do you see then?"
            ),
            translatable("Without the flag, A and B are 1-1. So C is safe."),
            named="0,2 1,2 2,1",
        ),
        Exercise(
            Goal.OPEN,
            ".*..*/smsms/ooooo/ooFoo",
            translatable("Take 1 from each number that touches the flag."),
            translatable("Without the flag, 2-3-2 is 1-2-1. So A and B are mines, and C is safe."),
            named="1,1 3,1 2,1",
        ),
        Exercise(
            Goal.FLAG,
            "*..*/smms/oooo/oFFo",
            translatable("Some of these numbers touch two flags."),
            translatable("Without the flags, 2-4-4-2 is 1-2-2-1. So A and B are mines."),
            named="1,1 2,1",
        ),
    ),
)

CORNERS_AND_HOLES = Lesson(
    "corners-and-holes",
    translatable("Corners and holes"),
    translatable("Shared mines, where the wall bends or breaks."),
    (
        Exercise(
            Goal.OPEN,
            "*...*/.sss./.*o.*/ooooo",
            translatable(
                "One cell is open in the wall, like a hole. Compare its number with the one "
                "just below it."
            ),
            translatable(
                "The 1 at A has its mine on one side of the hole. That is also the mine of "
                "the 1 at B, so C, D and E are safe."
            ),
            named="2,3 2,2 1,1 2,1 3,1",
        ),
        Exercise(
            Goal.FLAG,
            "*...*/.mmm./.*o.*/ooooo",
            translatable("This hole needs more mines than its sides can hold."),
            translatable(
                "The 1 at A allows one mine at the sides of the hole. The 4 at B needs three "
                "more: C, D and E."
            ),
            named="2,3 2,2 1,1 2,1 3,1",
        ),
        Exercise(
            Goal.OPEN,
            "oo*../oo..*/.*s../*...*",
            translatable(
                "A number in a corner shares cells with the numbers on both sides. What is "
                "left for the cell that only it touches?"
            ),
            translatable("The 1s at A and B each give the 2 at C a mine. So D is safe."),
            named="1,0 0,1 1,1 2,2",
        ),
    ),
)

COUNTING = Lesson(
    "counting",
    translatable("Counting mines"),
    translatable("Near the end, the counter is a number too."),
    (
        Exercise(
            Goal.OPEN,
            "oo*s/oo.s",
            translatable(
                "The counter above the board says that one mine is left. The numbers say "
                "roughly where."
            ),
            translatable("The last mine is at A or B, so C and D are safe."),
            named="2,0 2,1 3,0 3,1",
        ),
        Exercise(
            Goal.OPEN,
            "oo*s.oo/oo.s*oo",
            translatable("Two mines are left. How many do the numbers need?"),
            translatable("Each side needs one mine. That leaves none for A and B."),
            named="3,0 3,1",
        ),
        Exercise(
            Goal.OPEN,
            "o*o/s.s/sss",
            translatable("Two numbers each need a mine, but only one mine is left."),
            translatable(
                "The mine must touch both 1s, so it is at A or B. All the other cells are safe."
            ),
            named="1,0 1,1",
        ),
    ),
)

GUESSING = Lesson(
    "guessing",
    translatable("Choosing a guess"),
    translatable("When nothing is sure, take the smallest risk."),
    (
        Exercise(
            Goal.GUESS,
            "oo*gggg/oo.ggGg",
            translatable(
                "No cell is sure here. One mine is beside the 1s, and the other is somewhere "
                "in the rest."
            ),
            translatable("Beside the 1s, the risk is 1 in 2. Anywhere else it is 1 in 8."),
        ),
        Exercise(
            Goal.GUESS,
            "*.*.*/.ggg*/*gog./.gGg*/*.*..",
            translatable("Far from the numbers is not always best. Look at the counter."),
            translatable(
                "Beside the 1, the risk is 1 in 8. The other 16 cells share 8 mines: 1 in 2."
            ),
        ),
        Exercise(
            Goal.GUESS,
            "ggg.*.*/goG.*o./ggg*..*",
            translatable("There are three groups of cells. Work out how many mines each holds."),
            translatable(
                "The risk is 1 in 8 beside the 1, 1 in 2 beside the 4, and 1 in 3 between them."
            ),
        ),
    ),
)

LOOKING_AHEAD = Lesson(
    "looking-ahead",
    translatable("Looking ahead"),
    translatable("A good guess also tells you something."),
    (
        Exercise(
            Goal.WIN,
            "ooo/FFF/g.G",
            translatable(
                "One mine is left, and the three cells have the same risk. Ask what number each "
                "would show."
            ),
            translatable(
                "B would show 4 wherever the mine is, so you would have to guess again. The "
                "number at A or C tells you where the mine is, so they win 2 in 3."
            ),
            named="0,2 1,2 2,2",
        ),
        Exercise(
            Goal.WIN,
            "og*/F*o/og.",
            translatable(
                "The two mines can lie in three ways. Find a cell whose number tells them apart."
            ),
            translatable(
                "C and D can only show 1, which you know already. A and B have the same risk, "
                "but their number settles the rest, so they win 2 in 3."
            ),
            named="1,0 1,2 2,0 2,2",
        ),
        Exercise(
            Goal.WIN,
            "o..o/*g*o/Fo.G",
            translatable(
                "Here the least risky cell is not the best. One larger risk can be better than "
                "two guesses."
            ),
            translatable(
                "The risk is smallest at A, but it leaves you another guess. B and C are riskier, "
                "but if they are safe you will need no further guess, so they win 3 in 5."
            ),
            named="1,0 1,1 3,2",
        ),
    ),
)
