"""Finds 50/50s: cells between which no number can ever decide."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from game.grid import Cell
from game.solver.analysis import Analysis
from game.solver.cell_values import MINE, SAFE
from game.solver.layout_set import Layouts, LayoutSet

MAX_WITNESSES = 2
"""A pair with more cells that could tell it apart rarely ends as a 50/50."""


class RiskyPair(NamedTuple):
    """Holds two cells that become a 50/50 in some layouts."""

    cells: tuple[Cell, Cell]
    layouts: Layouts
    """In these layouts one of the two is a mine, and so is each cell that could show which."""


def find_unavoidable(analysis: Analysis, layouts: LayoutSet) -> tuple[Cell, Cell] | None:
    """Return a cell that has to be guessed sooner or later, and the other cell of its 50/50."""
    options = analysis.reasoning.options
    alike = defaultdict[Layouts, list[Cell]](list)
    for cell in analysis.reasoning.position.clues_by_cell:
        if analysis.odds[cell] == 0.5:
            alike[layouts.mines[cell]].append(cell)
    # The mines are either on all of one side or on all of the other, as in a pair or a 2 × 2 block.
    for mines, one_side in alike.items():
        other_side = alike.get(layouts.all ^ mines, [])
        kinds = {options[cell] for cell in one_side + other_side}
        is_one_kind = len(kinds) == 1 and MINE | SAFE not in kinds
        is_mirrored = is_one_kind and len(one_side) == len(other_side)
        if is_mirrored and not _find_witnesses(analysis, one_side, other_side):
            return one_side[0], other_side[0]
    # A pair may also hold no mine. Waiting can't make it safer, if it never holds two.
    for (one, other), witnesses in _find_pairs(analysis):
        if not witnesses and not layouts.mines[one] & layouts.mines[other]:
            return one, other
    return None


def find_risky_pairs(analysis: Analysis, layouts: LayoutSet) -> Iterator[RiskyPair]:
    for (one, other), witnesses in _find_pairs(analysis):
        undecidable = layouts.mines[one] ^ layouts.mines[other]
        for witness in witnesses:
            undecidable &= layouts.mines[witness]
        if undecidable:
            yield RiskyPair((one, other), undecidable)


def _find_pairs(analysis: Analysis) -> Iterator[tuple[tuple[Cell, Cell], list[Cell]]]:
    """Yield the pairs that touch the same numbers and have few witnesses, with those witnesses."""
    by_numbers = defaultdict[tuple[Cell, ...], list[Cell]](list)
    for cell, clues in analysis.reasoning.position.clues_by_cell.items():
        if analysis.is_in_doubt(cell):
            by_numbers[tuple(clue.cell for clue in clues)].append(cell)
    for cells in by_numbers.values():
        for one, other in combinations(cells, 2):
            if len(witnesses := _find_witnesses(analysis, [one], [other])) <= MAX_WITNESSES:
                yield (one, other), witnesses


def _find_witnesses(analysis: Analysis, one_side: list[Cell], other_side: list[Cell]) -> list[Cell]:
    """Return the cells, open or possibly safe, whose number would tell the two sides apart."""
    neighbours = analysis.reasoning.position.view.grid.neighbours
    balance = defaultdict[Cell, int](int)
    for side, sign in (one_side, 1), (other_side, -1):
        for cell in side:
            for neighbour in neighbours[cell]:
                balance[neighbour] += sign
    return [
        cell
        for cell, difference in balance.items()
        if difference and analysis.odds.get(cell) != 1 and cell not in one_side + other_side
    ]
