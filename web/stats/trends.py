"""Rolling medians and win rates for the charts, and whether the player has improved."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import NamedTuple

from web.rendering.charts import Chart, Point

WINDOWS = {500: 100, 250: 50, 100: 20, 20: 10, 10: 5, 6: 3, 0: 1}
"""This maps a least number of games to a window size. The first and last windows never overlap."""
MAX_POINTS = 50
TIME_MARGIN = 0.05
WIN_RATE_MARGIN = 0.1
"""A change that is smaller than its margin is treated as chance."""


@dataclass(frozen=True)
class Trend:
    line: list[Point]
    """Each point's x is the number of the last game in its window."""
    window: int
    games: int
    dots: list[Point]
    smallest_step: float
    is_rate: bool = False

    @classmethod
    def from_medians(cls, values: Sequence[float], total: int, smallest_step: float) -> "Trend":
        """Return rolling medians, which one slow game can't skew. `values` end at game `total`."""
        numbered = enumerate(values, total - len(values) + 1)
        dots = [Point(*pair, "win") for pair in numbered] if len(values) <= MAX_POINTS else []
        return cls(*_rolling(values, total, median), len(values), dots, smallest_step)

    @classmethod
    def from_outcomes(cls, values: Sequence[int], total: int) -> "Trend":
        return cls(*_rolling(values, total, fmean), len(values), [], 5, is_rate=True)

    @property
    def is_rolling(self) -> bool:
        return self.window > 1

    @property
    def first(self) -> float:
        return self.line[0].y

    @property
    def last(self) -> float:
        return self.line[-1].y

    @property
    def samples(self) -> list[float]:
        """Return up to five values, evenly spread along the line."""
        places = sorted({(len(self.line) - 1) * n // 4 for n in range(5)})
        return [self.line[place].y for place in places]

    @property
    def chart(self) -> Chart:
        if not self.is_rate:
            return Chart(self.dots, line=self.line, finest=self.smallest_step)
        line = [Point(x, round(100 * share, 6)) for x, share, _ in self.line]
        is_flat = len({point.y for point in line}) == 1
        return Chart([], 100 if is_flat else 0, line=line, finest=self.smallest_step)


class Trends(NamedTuple):
    time: Trend
    speed: Trend
    win_rate: Trend

    @property
    def time_change(self) -> int | None:
        """Return 1 if times got better, -1 if worse, 0 if alike, or None with too few wins."""
        time = self.time
        return _sign(time.first - time.last, TIME_MARGIN * time.first) if time.is_rolling else None

    @property
    def win_rate_change(self) -> int | None:
        """Return 1 if the win rate rose, -1 if it fell, 0 if alike, or None with too few games."""
        rate = self.win_rate
        margin = max(WIN_RATE_MARGIN, 1.5 / rate.window)
        return _sign(rate.last - rate.first, margin) if margin < 0.5 else None


def _sign(change: float, margin: float) -> int:
    if not change or round(abs(change) - margin, 9) < 0:
        return 0
    return 1 if change > 0 else -1


def _rolling(
    values: Sequence[float], total: int, sum_up: Callable[[Sequence[float]], float]
) -> tuple[list[Point], int]:
    count = len(values)
    window = next(size for least, size in WINDOWS.items() if count >= least)
    ends: Sequence[int] = range(window, count + 1)
    if len(ends) > MAX_POINTS:
        ends = [window + (count - window) * n // (MAX_POINTS - 1) for n in range(MAX_POINTS)]
    return [Point(total - count + end, sum_up(values[end - window : end])) for end in ends], window
