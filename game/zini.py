"""Estimates the fewest clicks that clear a layout with flags and chords, known as its ZiNi.

It plays greedily, seeing the mines. A number's *premium* is the 3BV that chording it would clear,
less the clicks that this takes. The best number is chorded, or else one cell is revealed.
"""

from collections.abc import Iterable
from heapq import heappop, heappush

from game.grid import Cell
from game.layout import Layout


def estimate_zini(layout: Layout) -> int:
    if not all(layout.mines):
        return _GreedyPlayer(layout, set()).count_clicks()
    # With mines of both signs, a chord opens several cells only once one sign is all flagged.
    signs = ({cell for cell in layout.mined if layout.sign(cell) == sign} for sign in (1, -1))
    return min(layout.bbbv, *(_GreedyPlayer(layout, flags).count_clicks() for flags in signs))


class _GreedyPlayer:
    def __init__(self, layout: Layout, flags: set[Cell]) -> None:
        self._layout, self._around = layout, layout.grid.neighbours
        self._numbers = layout.beside_mines - layout.mined
        self._unflagged, self._clicks = layout.mined - flags, len(flags)
        self._open: set[Cell] = set()
        self._unit_of = {cell: unit[0] for unit in layout.bbbv_units for cell in unit}
        self._best_first: list[tuple[int, int, Cell]] = []
        self._queue(self._numbers)

    def count_clicks(self) -> int:
        for fallback in sorted(self._unit_of, key=self._order):
            while (number := self._take_best()) is not None:
                self._chord(number)
            if fallback not in self._open:
                self._clicks += 1
                self._reveal([fallback])
        return self._clicks

    def _order(self, cell: Cell) -> int:
        """Break ties column by column, as other programs do, since the result depends on it."""
        x, y = self._layout.grid.xy(cell)
        return x * self._layout.grid.height + y

    def _premium(self, number: Cell) -> int:
        around = self._around[number]
        closed = (cell for cell in (number, *around) if cell not in self._open)
        cleared = {self._unit_of[cell] for cell in closed if cell in self._unit_of}
        clicks = (number not in self._open) + len(self._unflagged.intersection(around)) + 1
        return len(cleared) - clicks

    def _queue(self, cells: Iterable[Cell]) -> None:
        for number in self._numbers.intersection(cells):
            if (premium := self._premium(number)) >= 0:
                heappush(self._best_first, (-premium, self._order(number), number))

    def _take_best(self) -> Cell | None:
        """Return the number with the best premium, and drop the entries that are out of date."""
        while self._best_first:
            queued, _, number = heappop(self._best_first)
            if -queued == self._premium(number):
                return number
        return None

    def _chord(self, number: Cell) -> None:
        mines = self._unflagged.intersection(self._around[number])
        self._clicks += (number not in self._open) + len(mines) + 1
        self._unflagged -= mines
        self._reveal([number, *(set(self._around[number]) - self._layout.mined)])
        self._queue(self._layout.grid.around(mines))

    def _reveal(self, cells: list[Cell]) -> None:
        grid, opened = self._layout.grid, set[Cell]()
        wave = set(cells) - self._open
        while wave:
            opened |= wave
            wave = grid.around(wave - self._numbers) - opened - self._open
        self._open |= opened
        self._queue(opened | grid.around(opened))
