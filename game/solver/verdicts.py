"""Judges a reveal or a chord by what the player could see before it, and not by its result."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum

from game.grid import Cell
from game.solver.analysis import Analysis
from game.solver.budget import Budget, OutOfBudget
from game.solver.cell_values import SAFE
from game.solver.deductions import Reasoning
from game.solver.hints import build_safe_hint, prove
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
    """This is the chance of a mine in the least risky cell. 0 means that some cell was safe."""
    marks: dict[Cell, Mark] = field(default_factory=dict)
    proof: Proof | None = None
    """This proves that another cell was safe."""
    loss: Loss | None = None
    """This is set only for a move that opened a mine."""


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
                    loss = _explain(analysis, hit, budget.share(0.5)) if hit else None
                    return replace(_judge_risk(analysis, doubtful, budget), loss=loss)
        return Judgement(Verdict.SAFE)


def _explain(analysis: Analysis, hit: Sequence[Cell], budget: Budget) -> Loss:
    mine, best = max(hit, key=analysis.odds.__getitem__), analysis.least_risky()
    odds, best_odds = (None if analysis.is_estimate(c) else analysis.odds[c] for c in (mine, best))
    position = analysis.reasoning.position
    loss = Loss(mine, odds, best, best_odds, start=position.view.start)
    if analysis.is_in_doubt(mine):
        return loss
    proof = prove(position.view, mine, budget)
    return loss._replace(proof=shorten_for_storage(proof) if proof else None)


def _judge_risk(analysis: Analysis, cells: list[Cell], budget: Budget) -> Judgement:
    """Judge a move that opened cells not proven safe. Its riskiest cell decides the verdict."""
    reasoning, cell = analysis.reasoning, max(cells, key=analysis.odds.__getitem__)
    if analysis.is_estimate(cell):
        return Judgement(Verdict.UNKNOWN)
    best, is_mine = analysis.least_risky(), not analysis.is_in_doubt(cell)
    verdict, advice = Verdict.FORCED_GUESS, None
    marks: dict[Cell, Mark] = {best: "guess"}
    if SAFE in reasoning.options:
        better = build_safe_hint(reasoning, analysis.by_count, budget)
        verdict, advice, marks = Verdict.NEEDLESS_GUESS, better.advice, better.marks
    return Judgement(
        Verdict.BLUNDER if is_mine else verdict,
        analysis.odds[cell],
        None if analysis.is_estimate(best) else analysis.odds[best],
        marks | ({cell: "mine"} if is_mine else {}),
        advice if isinstance(advice, Proof) else None,
    )
