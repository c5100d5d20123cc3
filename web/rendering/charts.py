"""Works out a chart's axes and its points' coordinates. The `draw_chart` macro draws the SVG."""

import math
from collections.abc import Sequence
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float
    mark: str = ""


class Axis(NamedTuple):
    """An axis with round-numbered ticks, which is drawn from the coordinate `start` to `end`."""

    ticks: list[float]
    start: float
    end: float

    @classmethod
    def around(cls, values: Sequence[float], start: float, end: float, finest: float = 1) -> "Axis":
        lowest, highest = min(values), max(values)
        least = max((highest - lowest) / 5, finest)
        unit = 10 ** math.floor(math.log10(least))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
        # The quotient is rounded first, because in floating point 0.3 / 0.1 is just under 3.
        first = math.floor(round(lowest / step, 6))
        last = max(first + 1, math.ceil(round(highest / step, 6)))
        return cls([round(step * n, 6) for n in range(first, last + 1)], start, end)

    @property
    def digits(self) -> int:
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
        """Place the points, and a line through them unless another `line` is given.

        With `highest`, the y axis covers at least 0 to that. Its steps are at least `finest`.
        """
        shown = [*points, *(line or ())]
        heights = [point.y for point in shown] + ([0, highest] if highest else [])
        self.x_axis = Axis.around([point.x for point in shown], 42, self.WIDTH - 20)
        self.y_axis = Axis.around(heights, self.HEIGHT - 34, 22, finest)
        self.points = self._placed(points)
        self.line = self.points if line is None else self._placed(line)

    def _placed(self, points: Sequence[Point]) -> list[Point]:
        return [Point(self.x_axis.place(x), self.y_axis.place(y), mark) for x, y, mark in points]
