"""A race's codes, and how a round is ranked."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

CODE_LETTERS = "ACDEFHJKMNPRTUVWXY3479"
"""None looks like another, on a projector or in handwriting."""
CODE_LENGTH = 6
MAX_MEMBERS = 60
MAX_ROUNDS = 100
MINUTES, DEFAULT_MINUTES = range(1, 31), 5
COUNTDOWN_MS = 5000
KEPT_DAYS = 7


def generate_code(random: Random) -> str:
    return "".join(random.choices(CODE_LETTERS, k=CODE_LENGTH))


def normalize_code(text: str) -> str:
    return "".join(text.split()).upper()


def is_code(text: str) -> bool:
    return len(text) == CODE_LENGTH and set(text) <= set(CODE_LETTERS)


@dataclass(frozen=True)
class Performance:
    """What one member did in a round."""

    share: float = 0
    """The most of the board's 3BV that one try cleared."""
    ms: int | None = None
    """From the round's start until they cleared the board."""
    mines_hit: int = 0
    is_program: bool = False

    @property
    def percent(self) -> int:
        """Rounded down, and 100 only for a clear."""
        return 100 if self.ms is not None else min(99, int(round(100 * self.share, 6)))


@dataclass(frozen=True)
class Placing:
    place: int
    points: int


def rank_round(
    performances: Sequence[Performance], *, allows_programs: bool = False
) -> list[Placing]:
    """For each effort. Equals share a place, and it gives a point for each at or below it."""

    def merit(performance: Performance) -> tuple[int, float]:
        if performance.ms is None:
            return 1, -performance.share
        return 2 if performance.is_program and not allows_programs else 0, performance.ms

    merits = list(map(merit, performances))
    in_order = sorted(merits)
    return [Placing(ahead + 1, len(merits) - ahead) for ahead in map(in_order.index, merits)]
