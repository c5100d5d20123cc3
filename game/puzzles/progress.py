"""Tracks a player's streak, and moves their grade up or down with their results."""

from typing import NamedTuple

from game.puzzles.grades import Grade

TO_RISE, TO_FALL = 3, 2


class Progress(NamedTuple):
    grade: int = Grade.ONE_NUMBER.value
    run: int = 0
    """This counts the puzzles in a row that were solved at the first try, or missed if negative."""
    streak: int = 0
    longest_streak: int = 0

    def after_first_try(self, grade: int, *, is_right: bool) -> "Progress":
        """Return the new progress.

        Solving an easier puzzle or missing a harder one moves no grade.
        """
        own, run = self.grade, self.run
        if is_right and grade >= own:
            run = max(run, 0) + 1
        elif not is_right and grade <= own:
            run = min(run, 0) - 1
        if run >= TO_RISE:
            own, run = min(own + 1, Grade.COUNT.value), 0
        elif run <= -TO_FALL:
            own, run = max(own - 1, Grade.ONE_NUMBER.value), 0
        streak = self.streak + 1 if is_right else 0
        return Progress(own, run, streak, max(streak, self.longest_streak))
