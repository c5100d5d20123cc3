"""Limits how long the solver works. The caller supplies the clock, so a test can count steps."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf


class OutOfBudget(Exception):
    """The budget is spent. What was proven before this was raised still holds."""


@dataclass(frozen=True)
class Budget:
    clock: Callable[[], float]
    end: float

    def check(self) -> None:
        if self.clock() >= self.end:
            raise OutOfBudget

    @property
    def is_spent(self) -> bool:
        return self.clock() >= self.end

    def share(self, fraction: float) -> "Budget":
        """Return a smaller budget that has this fraction of the time that is left."""
        now = self.clock()
        return Budget(self.clock, now + fraction * (self.end - now))

    def renewed(self, amount: float) -> "Budget":
        """Return a new budget of `amount` on the same clock, however much is left of this one."""
        return Budget(self.clock, self.clock() + amount)


UNLIMITED = Budget(float, inf)
