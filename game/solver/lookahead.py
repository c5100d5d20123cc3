"""Rates guesses by the chance of surviving both the guess and the next one.

The ideas are those that David Hill describes for JSMinesweeper. Here they are tried on a sample of
layouts, which serves every variant.
"""

from typing import NamedTuple

from game.grid import Cell
from game.solver.analysis import Analysis
from game.solver.budget import Budget
from game.solver.fifty_fifty import find_risky_pairs
from game.solver.layout_set import Layouts, LayoutSet

MAX_CANDIDATES, INTERIOR_CANDIDATES = 24, 8
SECOND_CHOICE_WEIGHT = 0.2
"""The next guess's risk includes this much of its runner-up's, because having a choice helps."""
STILL_STUCK = 0.25
"""This is roughly the chance that opening one safe cell leads to no other."""
PROGRESS_BONUS = 0.03


class Rating(NamedTuple):
    score: float
    """This only compares the guesses of one position. It is not a chance of winning."""
    progress: float
    """This is the chance that the cell, if it is safe, proves another cell safe."""


class Lookahead:
    def __init__(self, analysis: Analysis, layouts: LayoutSet) -> None:
        self._analysis, self._layouts = analysis, layouts
        self._interior = set(filter(analysis.is_in_doubt, analysis.interior))
        frontier = analysis.reasoning.position.clues_by_cell
        self._frontier = list(filter(analysis.is_in_doubt, frontier))
        self._pairs = list(find_risky_pairs(analysis, layouts))

    def rate_candidates(self, budget: Budget) -> dict[Cell, Rating]:
        """Rate the cells that could be the best guess, safest first. None has a known number."""
        odds, layouts = self._analysis.odds, self._layouts
        ratings: dict[Cell, Rating] = {}
        best = 0.0
        for cell in sorted(self._frontier + self._pick_interior(), key=odds.__getitem__):
            if len(ratings) == MAX_CANDIDATES or (1 - odds[cell]) * (1 + PROGRESS_BONUS) < best:
                break
            budget.check()
            if (
                layouts.is_informative(cell, layouts.all)
                and self._bound(cell) * (1 + PROGRESS_BONUS) >= best
            ):
                ratings[cell] = self.rate(cell)
                best = max(best, ratings[cell].score)
        return ratings

    def rate(self, cell: Cell) -> Rating:
        neighbours = self._layouts.grid.neighbours[cell]
        # One far cell stands for the whole interior, since they all have the same risk.
        far = next((c for c in self._interior if c != cell and c not in neighbours), cell)
        others = {*self._frontier, *self._interior.intersection(neighbours), far} - {cell}
        total = survived = progressed = 0.0
        for outcome in self._layouts.outcomes(cell):
            size = outcome.bit_count()
            safe_cells, risk = self._look_at(outcome, others)
            total += size
            survived += size * (1 - risk * STILL_STUCK**safe_cells)
            progressed += size * bool(safe_cells)
        if not total:
            return Rating(0, 0)
        progress = progressed / total
        score = self._bound(cell) * survived / total * (1 + PROGRESS_BONUS * progress)
        return Rating(score, progress)

    def _bound(self, cell: Cell) -> float:
        """Return the chance of surviving this guess, and any 50/50 that it leaves for later."""
        safe, left = self._layouts.all ^ self._layouts.mines[cell], 0
        for pair in self._pairs:
            if cell not in pair.cells:
                left |= pair.layouts
        share = (left & safe).bit_count() / max(1, safe.bit_count())
        return (1 - self._analysis.odds[cell]) * (1 - share / 2)

    def _look_at(self, outcome: Layouts, cells: set[Cell]) -> tuple[int, float]:
        """Return how many useful cells an outcome proves safe, and the risk of the next guess."""
        mines, size = self._layouts.mines, outcome.bit_count()
        safe_cells, risks = 0, []
        for count, cell in sorted([((mines[c] & outcome).bit_count(), c) for c in cells]):
            if count < size and self._layouts.is_informative(cell, outcome):
                if count:
                    risks.append(count / size)
                else:
                    safe_cells += 1
                if len(risks) == 2 or safe_cells == 4:
                    break
        if not risks:
            return safe_cells, 0
        return safe_cells, risks[0] + SECOND_CHOICE_WEIGHT * (risks[-1] - risks[0])

    def _pick_interior(self) -> list[Cell]:
        """Return the interior cells whose number says the most: corners, and those by a number."""
        neighbours, is_in_doubt = self._layouts.grid.neighbours, self._analysis.is_in_doubt
        doubtful = self._interior.union(self._frontier)

        def count_unknowns(cell: Cell) -> tuple[int, int]:
            around = neighbours[cell]
            return len(self._interior.intersection(around)), len(doubtful.intersection(around))

        cells = filter(is_in_doubt, self._analysis.interior)
        return sorted(cells, key=count_unknowns)[:INTERIOR_CANDIDATES]
