"""Turns a view into the solver's input: the covered cells and their clues, ignoring flags."""

from collections import defaultdict
from typing import NamedTuple

from game.grid import Cell
from game.solver.cell_values import NEGATIVE, POSITIVE, SAFE
from game.symbols import CLOSED
from game.view import View


class Clue(NamedTuple):
    """A clue is an open cell, with its number and the neighbours that are still covered."""

    cell: Cell
    number: int | None
    cells: tuple[Cell, ...]


class Position:
    def __init__(self, view: View) -> None:
        grid = view.grid
        self.view = view
        self.covered = [cell for cell, symbol in enumerate(view.symbols) if symbol in CLOSED]
        self.all_options = SAFE | POSITIVE | (NEGATIVE if view.mines.negative else 0)
        """A cell of which nothing is known has these options."""

        covered = set(self.covered)
        self.clues = [
            Clue(cell, view[cell].number, tuple(filter(covered.__contains__, around)))
            for cell, around in enumerate(grid.neighbours)
            if cell not in covered and not covered.isdisjoint(around)
        ]
        clues_by_cell = defaultdict(list)
        for clue in self.clues:
            for cell in clue.cells:
                clues_by_cell[cell].append(clue)
        self.clues_by_cell: dict[Cell, list[Clue]] = dict(clues_by_cell)
        """The keys are the frontier, which is the covered cells that some number counts."""

    @property
    def is_signed(self) -> bool:
        return bool(self.all_options & NEGATIVE)
