"""Judges a reveal or a chord by what the player could see before it, and not by its result."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum

from game.grid import Cell
from game.solver.analysis import Analysis
from game.solver.best_guess import GuessFinder
from game.solver.budget import Budget, OutOfBudget
from game.solver.cell_values import SAFE
from game.solver.deductions import Reasoning
from game.solver.guess import GuessReason
from game.solver.hints import build_safe_hint, prove_known
from game.solver.losses import Loss
from game.solver.position import Position
from game.solver.proof_data import Mark, Proof
from game.solver.sentences import shorten_for_storage
from game.view import State, View


class Verdict(StrEnum):
    """Lists the verdicts from best to worst."""

    FIRST = "first"
    SAFE = "safe"
    FORCED_GUESS = "forced-guess"
    NEEDLESS_GUESS = "needless-guess"
    UNKNOWN = "unknown"
    BLUNDER = "blunder"


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    odds: float | None = None
    """This is the chance of a mine in the riskiest cell that was opened, if it is known exactly."""
    best_odds: float | None = None
    """This is the chance of a mine in the best cell. 0 means that some cell was safe."""
    marks: dict[Cell, Mark] = field(default_factory=dict)
    proof: Proof | None = None
    """This proves that another cell was safe."""
    loss: Loss | None = None
    """This is set only for a move that opened a mine."""
    win: float | None = None
    best_win: float | None = None
    """In an endgame, these are the chances of winning after this guess and after the best one."""


class Judge:
    """Judges one game's moves in order. It remembers the cells proven safe, which saves work."""

    def __init__(self) -> None:
        self._safe: set[Cell] = set()

    def judge(
        self, view: View, targets: Sequence[Cell], budget: Budget, hit: Sequence[Cell] = ()
    ) -> Judgement:
        """Judge opening `targets`.

        Those in `hit` exploded, which adds a `Loss` but changes no verdict.
        """
        if view.state is State.READY:
            return Judgement(Verdict.FIRST, loss=Loss(hit[0], start=view.start) if hit else None)
        if not self._safe.issuperset(targets):
            reasoning = Reasoning(Position(view))
            with suppress(OutOfBudget):
                reasoning.deduce_all(budget.share(0.4))
            self._safe.update(reasoning.safe())
            if not self._safe.issuperset(targets):
                analysis = Analysis(reasoning, budget.share(0.8))
                self._safe.update(reasoning.safe())
                if doubtful := [cell for cell in targets if cell not in self._safe]:
                    return _judge_risk(analysis, doubtful, hit, budget)
        return Judgement(Verdict.SAFE)


def _judge_risk(
    analysis: Analysis, cells: list[Cell], hit: Sequence[Cell], budget: Budget
) -> Judgement:
    """Judge a move that opened cells not proven safe. Its riskiest cell decides the verdict."""
    reasoning, cell = analysis.reasoning, max(cells, key=analysis.odds.__getitem__)
    best, is_mine = analysis.least_risky(), not analysis.is_in_doubt(cell)
    found = Judgement(Verdict.FORCED_GUESS, analysis.odds[cell])
    if analysis.is_estimate(cell):
        found = Judgement(Verdict.UNKNOWN)
    elif SAFE in reasoning.options:
        better = build_safe_hint(reasoning, analysis.by_count, budget.share(0.5))
        proof = better.advice if isinstance(better.advice, Proof) else None
        found = Judgement(Verdict.NEEDLESS_GUESS, found.odds, 0, better.marks, proof)
    else:
        finder = GuessFinder(analysis, budget.share(0.5 if is_mine else 0.9))
        guess = finder.find()
        # A 50/50 is a large risk, and must not excuse a poor guess that was made elsewhere.
        if guess.reason is not GuessReason.FIFTY_FIFTY or guess.chance == found.odds or finder.win:
            best = guess.cell
        found = replace(found, best_odds=_exact_odds(analysis, best), marks={best: "guess"})
        if len(cells) == 1 and (win := finder.win_after(cell)) is not None:
            found = replace(found, win=win, best_win=finder.win)
    if is_mine:
        found = replace(found, verdict=Verdict.BLUNDER, marks=found.marks | {cell: "mine"})
    return replace(found, loss=_explain(analysis, hit, best, budget)) if hit else found


def _explain(analysis: Analysis, hit: Sequence[Cell], best: Cell, budget: Budget) -> Loss:
    mine, view = max(hit, key=analysis.odds.__getitem__), analysis.reasoning.position.view
    odds, best_odds = _exact_odds(analysis, mine), _exact_odds(analysis, best)
    loss = Loss(mine, odds, best, best_odds, start=view.start)
    if analysis.is_in_doubt(mine):
        return loss
    proof = prove_known(analysis.reasoning, mine, analysis.by_count, budget)
    return loss._replace(proof=shorten_for_storage(proof))


def _exact_odds(analysis: Analysis, cell: Cell) -> float | None:
    return None if analysis.is_estimate(cell) else analysis.odds[cell]
