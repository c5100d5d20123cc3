"""Placing points on a chart. The `chart` macro draws it."""

import math
from collections.abc import Sequence
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float
    mark: str = ""


class Axis(NamedTuple):
    """From 0, in round steps."""

    ticks: list[float]
    start: float
    end: float

    @classmethod
    def up_to(cls, highest: float, start: float, end: float) -> "Axis":
        least = max(highest / 5, 1)
        unit = 10 ** math.floor(math.log10(least))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
        return cls([step * n for n in range(max(1, math.ceil(highest / step)) + 1)], start, end)

    def place(self, value: float) -> float:
        return round(self.start + (self.end - self.start) * value / self.ticks[-1], 1)


class Chart:
    WIDTH, HEIGHT = 360, 170

    def __init__(self, points: Sequence[Point], highest: float = 0) -> None:
        self.across = Axis.up_to(max(point.x for point in points), 42, self.WIDTH - 20)
        self.up = Axis.up_to(max(highest, *(point.y for point in points)), self.HEIGHT - 34, 22)
        self.points = [
            Point(self.across.place(point.x), self.up.place(point.y), point.mark)
            for point in points
        ]
