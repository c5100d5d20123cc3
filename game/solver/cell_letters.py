"""Assigns the letters by which an explanation names cells."""

from dataclasses import dataclass
from itertools import product

from game.grid import Cell, Grid
from game.messages import Message

ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ"
"""I and O are left out, because they look like 1 and 0."""
_PAIRS = ["".join(pair) for pair in product(ALPHABET, repeat=2)]


@dataclass(frozen=True)
class Letter:
    """Names a cell in a message. It prints as its letter, and a page can add its row and column."""

    label: str
    cell: Cell
    place: Message

    def __str__(self) -> str:
        return self.label


class CellLetters:
    """Hands out letters. A cell keeps its letter from step to step, until the alphabet runs out."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._labels: dict[Cell, str] = {}
        """The letter that was used longest ago comes first, and is the first to be reused."""
        self._named: dict[Cell, str] = {}
        self._kept: set[Cell] = set()

    def name(self, cell: Cell) -> Letter:
        label = self._labels.pop(cell, "") or self._free()
        self._labels[cell] = self._named[cell] = label
        return Letter(label, cell, self.grid.describe_cell(cell))

    def take(self) -> dict[Cell, str]:
        """Return the cells that were named since the last call, with their letters."""
        named, self._named = self._named, {}
        return named

    def keep(self) -> None:
        """Reserve the letters that are in use now, so that no other cell ever gets them."""
        self._kept.update(self._labels)

    def _free(self) -> str:
        used = set(self._labels.values())
        if unused := next((label for label in ALPHABET if label not in used), ""):
            return unused
        for cell in self._labels:
            if cell not in self._named and cell not in self._kept:
                return self._labels.pop(cell)
        return next(label for label in _PAIRS if label not in used)
