"""Describes a board's cells, and which of them are neighbours."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeAlias

from game.errors import BadInput
from game.messages import Message, msg

Cell: TypeAlias = int
"""A cell is its index in reading order: `y * width + x`."""

MAX_SIDE = 100
MAX_NEIGHBOURS = 24


@dataclass(frozen=True)
class Neighbourhood:
    """Holds the steps `(dx, dy)` that lead from a cell to the cells that its number counts."""

    steps: tuple[tuple[int, int], ...]

    def __post_init__(self) -> None:
        # If A counted B but B didn't count A, a cascade would depend on where it was started, and
        # 3BV would be undefined.
        if any((-dx, -dy) not in self.steps for dx, dy in self.steps):
            raise ValueError("Each step of a neighbourhood needs its opposite.")
        if (0, 0) in self.steps or len(self.steps) > MAX_NEIGHBOURS:
            raise ValueError(f"A neighbourhood holds up to {MAX_NEIGHBOURS} other cells.")

    @property
    def reach(self) -> int:
        """Return how many rows or columns away the farthest neighbour lies."""
        return max(max(step) for step in self.steps)

    @classmethod
    def from_offsets(cls, *offsets: tuple[int, int]) -> "Neighbourhood":
        """Build a neighbourhood from these offsets, rotated and mirrored in every way."""
        steps = {
            (across * dx, down * dy)
            for a, b in offsets
            for dx, dy in ((a, b), (b, a))
            for across in (1, -1)
            for down in (1, -1)
        }
        return cls(tuple(sorted(steps, key=lambda step: (step[1], step[0]))))


@dataclass(frozen=True)
class Grid:
    width: int
    height: int
    neighbourhood: Neighbourhood

    @property
    def size(self) -> int:
        return self.width * self.height

    @cached_property
    def neighbours(self) -> tuple[tuple[Cell, ...], ...]:
        """Return a table that holds the neighbours of each cell."""
        return _neighbour_table(self.width, self.height, self.neighbourhood)

    def around(self, cells: Iterable[Cell]) -> set[Cell]:
        """Return every cell that is a neighbour of at least one of these."""
        return set().union(*map(self.neighbours.__getitem__, cells))

    def cell(self, x: int, y: int) -> Cell:
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise BadInput(
                msg(
                    "The cell %(x)s,%(y)s is off the board: "
                    "x runs from 0 to %(last_x)s, and y from 0 to %(last_y)s.",
                    x=x,
                    y=y,
                    last_x=self.width - 1,
                    last_y=self.height - 1,
                )
            )
        return y * self.width + x

    def xy(self, cell: Cell) -> tuple[int, int]:
        return cell % self.width, cell // self.width

    def describe_cell(self, cell: Cell) -> Message:
        x, y = self.xy(cell)
        return msg("row %(row)s, column %(column)s", row=y + 1, column=x + 1)

    def __reduce__(self) -> tuple[type["Grid"], tuple[int, int, Neighbourhood]]:
        """Pickle a grid without its cached table of neighbours, which is large."""
        return Grid, (self.width, self.height, self.neighbourhood)


@lru_cache(maxsize=12)  # The largest table takes 1.4 MB.
def _neighbour_table(
    width: int, height: int, neighbourhood: Neighbourhood
) -> tuple[tuple[Cell, ...], ...]:
    cells = list(range(width * height))  # Reusing these int objects keeps the table small.
    return tuple(
        tuple(
            cells[(y + dy) * width + x + dx]
            for dx, dy in neighbourhood.steps
            if 0 <= x + dx < width and 0 <= y + dy < height
        )
        for y in range(height)
        for x in range(width)
    )
