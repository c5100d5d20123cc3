"""Placing points on a chart. The `chart` macro draws it."""

import math
from collections.abc import Sequence
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float
    mark: str = ""


class Axis(NamedTuple):
    """In round steps, from just below its values to just above."""

    ticks: list[float]
    start: float
    end: float

    @classmethod
    def around(cls, values: Sequence[float], start: float, end: float, finest: float = 1) -> "Axis":
        lowest, highest = min(values), max(values)
        least = max((highest - lowest) / 5, finest)
        unit = 10 ** math.floor(math.log10(least))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
        # Rounded, because 0.3 / 0.1 is a hair under 3.
        first = math.floor(round(lowest / step, 6))
        last = max(first + 1, math.ceil(round(highest / step, 6)))
        return cls([round(step * n, 6) for n in range(first, last + 1)], start, end)

    @property
    def digits(self) -> int:
        """How many decimals its ticks need."""
        return max(0, -math.floor(math.log10(round(self.ticks[1] - self.ticks[0], 6))))

    def place(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + (self.end - self.start) * share, 1)


class Chart:
    WIDTH, HEIGHT = 360, 170

    def __init__(
        self,
        points: Sequence[Point],
        highest: float = 0,
        *,
        line: Sequence[Point] | None = None,
        finest: float = 1,
    ) -> None:
        """With `highest`, the upright axis runs from 0 to that at least.

        Its steps are no smaller than `finest`. Without a `line` of its own, the points are joined.
        """
        shown = [*points, *(line or ())]
        heights = [point.y for point in shown] + ([0, highest] if highest else [])
        self.x_axis = Axis.around([point.x for point in shown], 42, self.WIDTH - 20)
        self.y_axis = Axis.around(heights, self.HEIGHT - 34, 22, finest)
        self.points = self._placed(points)
        self.line = self.points if line is None else self._placed(line)

    def _placed(self, points: Sequence[Point]) -> list[Point]:
        return [Point(self.x_axis.place(x), self.y_axis.place(y), mark) for x, y, mark in points]
