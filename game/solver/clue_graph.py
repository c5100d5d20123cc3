"""Splits the clues into independent components, and orders a component's cells for the search."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from game.grid import Cell
from game.solver.budget import Budget
from game.solver.cell_values import IS_UNDECIDED, Options
from game.solver.position import Clue


class ClueGraph:
    """Links each clue to the undecided cells that it counts, and each such cell to its clues."""

    def __init__(self, clues: Iterable[Clue], options: Sequence[Options]) -> None:
        self.cells_by_clue: dict[Clue, list[Cell]] = {}
        self.clues_by_cell: dict[Cell, list[Clue]] = defaultdict(list)
        for clue in clues:
            for cell in clue.cells:
                if IS_UNDECIDED[options[cell]]:
                    self.cells_by_clue.setdefault(clue, []).append(cell)
                    self.clues_by_cell[cell].append(clue)

    def clues_nearest_first(self, cell: Cell) -> Iterator[Clue]:
        """Yield every clue that is connected to a cell through shared cells, nearest first."""
        clues = list(self.clues_by_cell[cell])
        seen = set(clues)
        for clue in clues:
            yield clue
            for linked in chain.from_iterable(
                map(self.clues_by_cell.__getitem__, self.cells_by_clue[clue])
            ):
                if linked not in seen:
                    seen.add(linked)
                    clues.append(linked)

    def components(self) -> list[list[Clue]]:
        """Return the groups of clues that share no undecided cell, smallest first."""
        components, seen = [], set[Clue]()
        for clue, cells in self.cells_by_clue.items():
            if clue not in seen:
                components.append(list(self.clues_nearest_first(cells[0])))
                seen.update(components[-1])
        return sorted(components, key=len)

    def order(self, budget: Budget) -> list[Cell]:
        """Return the cells in an order that keeps few clues partly filled in at any one time.

        A sweep's work grows exponentially with that number, so several starts are tried when it is
        large.
        """
        # Try the last clues first. They lie at one end of the component, and a sweep from an end
        # leaves fewer clues partly filled in than one from the middle.
        clues = list(self.cells_by_clue)[::-1]
        cost, best = self._greedily(clues[0], budget)
        for tries, clue in enumerate(clues[1 :: len(clues) // 12 + 1], 1):
            if cost < 60 * tries * len(best):
                break
            cost, best = min((cost, best), self._greedily(clue, budget))
        return best

    def _greedily(self, start: Clue, budget: Budget) -> tuple[int, list[Cell]]:
        left = {clue: len(cells) for clue, cells in self.cells_by_clue.items()}
        begun = {start}

        def burden(cell: Cell) -> float:
            """Score a cell: 1 for each clue that it starts, less its share of each started one."""
            return sum(-1 / left[clue] if clue in begun else 1 for clue in self.clues_by_cell[cell])

        waiting = dict.fromkeys(self.clues_by_cell)
        reached = {cell: burden(cell) for cell in self.cells_by_clue[start]}
        order, cost = [], 0
        while waiting:
            budget.check()
            cell = min(reached, key=reached.__getitem__) if reached else next(iter(waiting))
            order.append(cell)
            del waiting[cell]
            reached.pop(cell, None)
            for clue in self.clues_by_cell[cell]:
                left[clue] -= 1
                (begun.add if left[clue] else begun.discard)(clue)
            beside = {
                other for clue in self.clues_by_cell[cell] for other in self.cells_by_clue[clue]
            }
            reached.update((other, burden(other)) for other in beside if other in waiting)
            cost += 2 ** len(begun)
        return cost, order
