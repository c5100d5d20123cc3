"""Searches an endgame to its end, for the exact chance of winning with best play.

Opening a cell splits the layouts by the number that it shows, and loses those in which it is a
mine. The search counts the layouts that the best choice of cells wins. It skips a cell whose number
is already known, because opening that one last is always as good.
"""

from math import inf
from operator import itemgetter
from typing import TypeAlias

from game.grid import Cell
from game.solver.budget import Budget, OutOfBudget
from game.solver.layout_set import Layouts, LayoutSet

_Split: TypeAlias = tuple[Layouts, list[Layouts]]
"""A split describes a cell: the layouts in which it is safe, and the same grouped by its number."""


class Endgame:
    """Searches a complete set of layouts. Any method may raise `OutOfBudget`."""

    def __init__(self, layouts: LayoutSet, budget: Budget) -> None:
        self._layouts, self._budget, self._max_positions = layouts, budget, inf
        self._count = layouts.all.bit_count()
        self._splits = [
            (layouts.all ^ mines, layouts.outcomes(cell))
            for cell, mines in layouts.mines.items()
            if len(layouts.outcomes(cell)) > 1
        ]
        self._wins: dict[Layouts, int] = {}
        self._most_wins: dict[Layouts, int] = {}
        """This holds upper bounds for the positions whose search was cut off as hopeless."""

    def solve(self, budget: Budget, max_positions: float) -> None:
        """Do the main search under stricter limits than later questions have."""
        later, self._budget, self._max_positions = self._budget, budget, max_positions
        self.win_chance()
        self._budget, self._max_positions = later, inf

    def win_chance(self) -> float:
        return self._count_wins(self._layouts.all, self._splits, 0) / self._count

    def win_chance_after(self, cell: Cell) -> float:
        """Return the chance of winning if this cell is opened now."""
        return self._add_up(self._layouts.outcomes(cell), self._splits, 0) / self._count

    def is_best(self, cell: Cell) -> bool:
        """Return whether no cell wins more often. This is quicker than finding its chance."""
        best = self._count_wins(self._layouts.all, self._splits, 0)
        return self._add_up(self._layouts.outcomes(cell), self._splits, best) >= best

    def _count_wins(self, layouts: Layouts, splits: list[_Split], needed: int) -> int:
        """Return how many layouts best play wins. A result below `needed` is an upper bound."""
        if layouts in self._wins:
            return self._wins[layouts]
        if (most := self._most_wins.get(layouts, needed)) < needed:
            return most
        self._budget.check()
        if len(self._wins) + len(self._most_wins) > self._max_positions:
            raise OutOfBudget
        try:
            wins = self._search(layouts, splits, needed)
        except RecursionError:  # A line of play can be hundreds of moves long.
            raise OutOfBudget from None
        (self._wins if wins >= needed else self._most_wins)[layouts] = wins
        return wins

    def _search(self, layouts: Layouts, splits: list[_Split], needed: int) -> int:
        # Safe cells cost nothing, so they are all opened with no other cell tried.
        parts, unsafe = [layouts], []
        for split in splits:
            if split[0] & layouts != layouts:
                unsafe.append(split)
            elif len(shown := [each for each in split[1] if each & layouts]) > 1:
                parts = [part for old in parts for each in shown if (part := old & each)]
        if len(parts) > 1:
            return self._add_up(parts, unsafe, needed)

        guesses = []
        for safe, outcomes in unsafe:
            if safe := safe & layouts:
                parts = [part for outcome in outcomes if (part := outcome & safe)]
                if len(parts) > 1:
                    guesses.append((safe.bit_count(), safe, parts))
        if not guesses:
            return self._count_blind_wins(layouts)
        guesses.sort(key=itemgetter(0), reverse=True)
        splits = [(safe, parts) for _, safe, parts in guesses]

        best = 0
        for survivors, _, parts in guesses:
            if survivors < max(needed, best + 1):  # No guess wins more layouts than it survives.
                return max(best, survivors)
            best = max(best, self._add_up(parts, splits, max(needed, best + 1)))
        return best

    def _add_up(self, parts: list[Layouts], splits: list[_Split], needed: int) -> int:
        """Return the wins in all the parts. A result below `needed` is an upper bound."""
        bounds = [
            (self._wins.get(part) or self._most_wins.get(part) or part.bit_count(), part)
            for part in parts
        ]
        total = sum(map(itemgetter(0), bounds))
        for most, part in sorted(bounds, reverse=True):
            if total < needed or most == 1:
                break
            others = total - most
            total = others + self._count_wins(part, splits, needed - others)
        return total

    def _count_blind_wins(self, layouts: Layouts) -> int:
        """Return the wins when no number helps. Layouts that differ only in signs win together."""
        if not any(self._layouts.negative_mines.values()):
            return 1
        groups = [layouts]
        for mines in self._layouts.mines.values():
            groups = [part for group in groups for part in (group & mines, group & ~mines) if part]
        return max(group.bit_count() for group in groups)
