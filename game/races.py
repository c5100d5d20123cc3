"""Makes the codes that races are joined by, and ranks the members in a round."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

CODE_LETTERS = "ACDEFHJKMNPRTUVWXY3479"
"""No two of these characters look alike, on a projector or in handwriting."""
CODE_LENGTH = 6
MAX_MEMBERS = 60
MAX_ROUNDS = 100
MINUTES, DEFAULT_MINUTES = range(1, 31), 5
COUNTDOWN_MS = 5000
KEPT_DAYS = 7


def generate_code(random: Random) -> str:
    return "".join(random.choices(CODE_LETTERS, k=CODE_LENGTH))


def is_code(text: str) -> bool:
    return len(text) == CODE_LENGTH and set(text) <= set(CODE_LETTERS)


@dataclass(frozen=True)
class Performance:
    """Holds what one member achieved in a round."""

    share: float = 0
    """This is the largest share of the board's 3BV that one try cleared."""
    ms: int | None = None
    """This is the time from the round's start until the board was cleared, if it was."""
    mines_hit: int = 0
    is_program: bool = False
    has_moved: bool = True

    @property
    def percent(self) -> int:
        """Return the share as a percentage, rounded down. Only a cleared board gives 100."""
        return 100 if self.ms is not None else min(99, int(round(100 * self.share, 6)))


@dataclass(frozen=True)
class Placing:
    place: int
    points: int


def rank_round(
    performances: Sequence[Performance], *, allows_programs: bool = False
) -> list[Placing]:
    """Return a place and points for each performance, in the order given.

    Equal performances share a place. A member gets one point for each member who did no better,
    themselves included. A member who made no move gets none.
    """

    def merit(performance: Performance) -> tuple[int, float]:
        if performance.ms is None:
            return 1, -performance.share if performance.has_moved else 1
        return 2 if performance.is_program and not allows_programs else 0, performance.ms

    merits = list(map(merit, performances))
    in_order = sorted(merits)
    return [
        Placing(ahead + 1, len(merits) - ahead if performance.has_moved else 0)
        for performance, ahead in zip(performances, map(in_order.index, merits), strict=True)
    ]
