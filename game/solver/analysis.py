"""Works out all that can be known of a position, by the simple rules and then by exact search."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from game.grid import Cell
from game.solver.budget import Budget, OutOfBudget
from game.solver.cell_values import MINE, NEGATIVE, OPTION, POSITIVE, SAFE
from game.solver.clue_graph import ClueGraph
from game.solver.count_layouts import count_layouts
from game.solver.deductions import Contradiction, Reasoning, Rule
from game.solver.estimates import estimate_odds
from game.solver.frontier_sweep import Sweep
from game.solver.position import Clue
from game.variants import Mines

WINDOW = 14
"""When a component is too large to search whole, this many numbers are searched at a time."""


class Analysis:
    """Finds each covered cell's odds. All in `reasoning` is proven, even if the budget ran out."""

    def __init__(self, reasoning: Reasoning, budget: Budget) -> None:
        self.reasoning = reasoning
        self.is_exact = False
        """This is true if the search finished, so every proof was found and the odds are exact."""
        self.by_count: set[Cell] = set()
        """These cells were narrowed down only by counting the mines that are left."""

        self.sweeps: list[Sweep] = []
        self.interior: list[Cell] = []
        """These undecided cells touch no number."""
        self.mines_left = Mines(0, 0)
        """These mines are shared by the sweeps and the interior."""

        odds: dict[Cell, float] = {}
        try:
            search = budget.share(0.85)
            odds = self._count(self._sweep_all(search), search)
            self.is_exact = True
        except OutOfBudget:
            odds = estimate_odds(reasoning, budget)
        self.odds = {
            cell: odds[cell] if self.is_in_doubt(cell) else float(reasoning.options[cell] != SAFE)
            for cell in reasoning.position.covered
        }

    def is_in_doubt(self, cell: Cell) -> bool:
        options = self.reasoning.options[cell]
        return bool(options & SAFE and options & MINE)

    def is_estimate(self, cell: Cell) -> bool:
        return not self.is_exact and self.is_in_doubt(cell)

    def least_risky(self) -> Cell:
        """Return the safest cell.

        A tie goes to the fewest neighbours, as a blank is likeliest there.
        """
        neighbours = self.reasoning.position.view.grid.neighbours
        return min(self.odds, key=lambda cell: (self.odds[cell], len(neighbours[cell])))

    def _sweep_all(self, budget: Budget) -> list[Sweep]:
        reasoning = self.reasoning
        reasoning.deduce_all(budget)
        sweeps = []
        for part in ClueGraph(reasoning.position.clues, reasoning.options).components():
            try:
                sweeps.append(self._sweep(part, budget.share(0.5)))
            except OutOfBudget:
                if not self._sweep_windows(part, budget):
                    raise
                # The new facts may have split the component into smaller ones.
                return self._sweep_all(budget)
        return sweeps

    def _sweep(self, clues: Iterable[Clue], budget: Budget) -> Sweep:
        reasoning, clues = self.reasoning, tuple(clues)
        sweep = Sweep(clues, reasoning.options, budget)
        reasoning.learn([reasoning.step(Rule.SEARCH, clues, dict(sweep.options()))])
        return sweep

    def _sweep_windows(self, part: list[Clue], budget: Budget) -> bool:
        """Search a large component a few numbers at a time. Return whether anything was found."""
        options = self.reasoning.options
        before, graph = bytes(options), ClueGraph(part, options)
        for clue in part[::3]:
            budget.check()
            if cells := self.reasoning.undecided(clue.cells):
                with suppress(OutOfBudget):
                    self._sweep(islice(graph.clues_nearest_first(cells[0]), WINDOW), budget)
        return options != before

    def _count(self, sweeps: list[Sweep], budget: Budget) -> dict[Cell, float]:
        reasoning, position = self.reasoning, self.reasoning.position
        options, total = reasoning.options, position.view.mines
        swept = {cell for sweep in sweeps for cell in sweep.cells}
        unswept = [cell for cell in position.covered if cell not in swept]
        interior = reasoning.undecided(unswept)
        decided = [options[cell] for cell in unswept]
        left = Mines(
            total.positive - decided.count(POSITIVE), total.negative - decided.count(NEGATIVE)
        )
        self.sweeps, self.interior, self.mines_left = sweeps, interior, left
        layouts, mined, interior_mines = count_layouts(sweeps, len(interior), left, budget)
        if not layouts:
            raise Contradiction

        odds = {cell: (layouts - by_value[0]) / layouts for cell, by_value in mined.items()}
        found = {
            cell: sum(OPTION[value] for value, ways in by_value.items() if ways)
            for cell, by_value in mined.items()
        }
        if interior:
            odds |= dict.fromkeys(interior, interior_mines / (layouts * len(interior)))
            if interior_mines in (0, layouts * len(interior)):
                found |= dict.fromkeys(interior, MINE if interior_mines else SAFE)
        self.by_count = {cell for cell in found if options[cell] & ~found[cell]}
        reasoning.learn([reasoning.step(Rule.SEARCH_AND_COUNT, (), found)])
        return odds
