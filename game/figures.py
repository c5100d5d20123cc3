"""How well a finished game was played."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figures:
    ms: int
    moves: int
    bbbv: int
    bbbv_cleared: int

    @property
    def speed(self) -> float | None:
        return bbbv_per_second(self.bbbv_cleared, self.ms)

    @property
    def efficiency(self) -> float:
        return self.bbbv_cleared / self.moves


def bbbv_per_second(bbbv: int, ms: int) -> float | None:
    """None for a game that took no time."""
    return bbbv * 1000 / ms if ms else None
