"""A limit on work. The caller brings the clock, so a test can count in place of timing."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf


class OutOfBudget(Exception):
    """What was proven before this was raised still holds."""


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
        """A part of what is left."""
        now = self.clock()
        return Budget(self.clock, now + fraction * (self.end - now))

    def renewed(self, amount: float) -> "Budget":
        """Another budget on the same clock, whatever is left of this one."""
        return Budget(self.clock, self.clock() + amount)


UNLIMITED = Budget(float, inf)
