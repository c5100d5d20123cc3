"""Chooses the guess that wins most often, for a position in which no cell is safe."""

from contextlib import suppress
from math import inf

from game.grid import Cell
from game.solver.analysis import Analysis
from game.solver.budget import Budget, OutOfBudget
from game.solver.endgame import Endgame
from game.solver.fifty_fifty import find_unavoidable
from game.solver.guess import Guess, GuessReason
from game.solver.layout_graph import LayoutGraph
from game.solver.layout_set import LayoutSet
from game.solver.lookahead import Lookahead
from game.symbols import FLAG_SIGNS

ENDGAME_LAYOUTS = 750
"""A position with up to this many layouts is searched for as long as the budget lasts."""
LARGE_ENDGAME_LAYOUTS, LARGE_ENDGAME_POSITIONS = 3000, 4000
"""A larger endgame is searched too, but is given up after this many positions."""


class GuessFinder:
    """Looks ahead from a position for as long as the budget lasts."""

    def __init__(self, analysis: Analysis, budget: Budget) -> None:
        self._analysis, self._budget = analysis, budget
        self._graph: LayoutGraph | None = None
        self._layouts: LayoutSet | None = None
        self._endgame: Endgame | None = None
        self.win: float | None = None
        """This is the chance of winning with best play, if the position was searched to its end."""
        if analysis.is_exact:
            with suppress(OutOfBudget):
                self._search()

    def win_after(self, cell: Cell) -> float | None:
        """Return the exact chance of winning if this cell is opened now, or None if unknown."""
        with suppress(OutOfBudget):
            return self._endgame.win_chance_after(cell) if self._endgame else None
        return None

    def find(self) -> Guess:
        """Return the best guess. With no time to look ahead, that is the least risky cell."""
        with suppress(OutOfBudget):
            if self._graph and (guess := self._look_ahead(self._layouts or self._graph.sample())):
                return guess
        return self._guess(self._list_safest_first()[0])

    def _search(self) -> None:
        self._graph = graph = LayoutGraph(self._analysis, self._budget)
        if graph.count <= LARGE_ENDGAME_LAYOUTS:
            if not graph.is_whole:
                graph = LayoutGraph(self._analysis, self._budget, whole=True)
            self._layouts = graph.list_all()
            endgame = Endgame(self._layouts, self._budget)
            most = LARGE_ENDGAME_POSITIONS if graph.count > ENDGAME_LAYOUTS else inf
            endgame.solve(self._budget.share(0.8), most)
            self._endgame, self.win = endgame, endgame.win_chance()

    def _look_ahead(self, layouts: LayoutSet) -> Guess | None:
        cells = self._list_safest_first()
        if pair := find_unavoidable(self._analysis, layouts):
            cell, other = sorted(pair, key=cells.index)
            return self._guess(cell)._replace(reason=GuessReason.FIFTY_FIFTY, rival=other)
        lookahead = Lookahead(self._analysis, layouts)
        if self._endgame:
            informative = [cell for cell in cells if layouts.is_informative(cell, layouts.all)]
            cell = next(filter(self._endgame.is_best, informative or cells))
        elif ratings := lookahead.rate_candidates(self._budget):
            cell = max(ratings, key=ratings.__getitem__)
        else:
            return None
        guess = self._guess(cell)._replace(progress=lookahead.rate(cell).progress)
        rival, rival_chance = cells[0], self._analysis.odds[cells[0]]
        if rival_chance == guess.chance:
            return guess
        if guess.needs_no_other:
            reason = GuessReason.LAST_GUESS
        elif not layouts.is_informative(rival, layouts.all):
            reason = GuessReason.RIVAL_TELLS_NOTHING
        elif guess.progress and guess.progress > lookahead.rate(rival).progress:
            reason = GuessReason.MORE_PROGRESS
        else:
            reason = GuessReason.SAFER_LATER
        return guess._replace(reason=reason, rival=rival, rival_chance=rival_chance)

    def _guess(self, cell: Cell) -> Guess:
        analysis = self._analysis
        return Guess(cell, analysis.odds[cell], analysis.is_exact, self._is_flagged(cell), self.win)

    def _is_flagged(self, cell: Cell) -> bool:
        return self._analysis.reasoning.position.view.symbols[cell] in FLAG_SIGNS

    def _list_safest_first(self) -> list[Cell]:
        """Sort the cells by risk. Ties go to those with no flag, then to the fewest neighbours."""
        odds, around = self._analysis.odds, self._analysis.reasoning.position.view.grid.neighbours
        return sorted(odds, key=lambda c: (odds[c], self._is_flagged(c), len(around[c])))
