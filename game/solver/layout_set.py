"""Holds many layouts of one position at once, so that a guess can be tried on all of them.

Layouts are numbered, and a set of them is an integer with one bit for each. Asking in which layouts
two things both hold is then a single `&`.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TypeAlias

from game.grid import Cell, Grid

Layouts: TypeAlias = int


@dataclass
class LayoutSet:
    grid: Grid
    all: Layouts
    mines: dict[Cell, Layouts]
    """This maps each covered cell to the layouts in which it holds a mine."""
    negative_mines: dict[Cell, Layouts]
    _outcomes: dict[Cell, list[Layouts]] = field(default_factory=dict)

    def outcomes(self, cell: Cell) -> list[Layouts]:
        """Return the layouts in which the cell is safe, grouped by the number that it shows."""
        if cell not in self._outcomes:
            # A blank and a 0 look different, so the key also says whether there is any mine.
            groups = {(0, False): self.all ^ self.mines[cell]}
            for neighbour in self.grid.neighbours[cell]:
                if mined := self.mines.get(neighbour):
                    groups = _add_mine(groups, mined, self.negative_mines.get(neighbour, 0))
            self._outcomes[cell] = [layouts for layouts in groups.values() if layouts]
        return self._outcomes[cell]

    def is_informative(self, cell: Cell, among: Layouts) -> bool:
        """Return whether the cell can show more than one number in these layouts."""
        return sum(1 for layouts in self.outcomes(cell) if layouts & among) > 1


def _add_mine(
    groups: dict[tuple[int, bool], Layouts], mined: Layouts, negative: Layouts
) -> dict[tuple[int, bool], Layouts]:
    """Regroup layouts by a number, after counting one more of its neighbours."""
    regrouped = defaultdict[tuple[int, bool], Layouts](int)
    for (total, has_mine), layouts in groups.items():
        hit = layouts & mined
        if missed := layouts ^ hit:
            regrouped[total, has_mine] |= missed
        if below := hit & negative:
            regrouped[total - 1, True] |= below
            hit ^= below
        if hit:
            regrouped[total + 1, True] |= hit
    return regrouped
