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
    def around(cls, values: Sequence[float], start: float, end: float) -> "Axis":
        lowest, highest = min(values), max(values)
        least = max((highest - lowest) / 5, 1)
        unit = 10 ** math.floor(math.log10(least))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
        first = math.floor(lowest / step)
        last = max(first + 1, math.ceil(highest / step))
        return cls([step * n for n in range(first, last + 1)], start, end)

    @classmethod
    def up_to(cls, highest: float, start: float, end: float) -> "Axis":
        return cls.around([0, highest], start, end)

    def place(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + (self.end - self.start) * share, 1)


class Chart:
    WIDTH, HEIGHT = 360, 170

    def __init__(self, points: Sequence[Point], highest: float = 0) -> None:
        """With `highest`, the upright axis runs from 0 to that at least."""
        heights = [point.y for point in points] + ([0, highest] if highest else [])
        self.across = Axis.around([point.x for point in points], 42, self.WIDTH - 20)
        self.up = Axis.around(heights, self.HEIGHT - 34, 22)
        self.points = [
            Point(self.across.place(point.x), self.up.place(point.y), point.mark)
            for point in points
        ]
