"""The explanation of a lost game: which cells to mark, and the steps of the proof to show."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from flask import get_template_attribute
from markupsafe import Markup

from game.grid import Cell, Grid
from game.solver.cell_letters import Letter
from game.solver.cell_values import SAFE
from game.solver.losses import Loss, is_poor_guess
from game.solver.proof_data import Proof
from game.solver.proof_steps import Explanation, explain
from game.solver.verdicts import Verdict
from models import ReviewedMove
from web.i18n import get_language, translate
from web.rendering.proof_steps import link_letters


@dataclass(frozen=True)
class LossExplanation:
    loss: Loss
    judged: ReviewedMove
    grid: Grid

    @classmethod
    def from_judged_move(cls, judged: ReviewedMove, grid: Grid) -> "LossExplanation | None":
        if judged.explanation is None:
            return None
        return cls(Loss.from_json(judged.explanation), judged, grid)

    @cached_property
    def _safe_proof(self) -> Proof | None:
        """Return the proof of the easiest safe cell, if the losing move was a needless guess."""
        judged = self.judged
        if judged.verdict != Verdict.NEEDLESS_GUESS or self.loss.start is not None:
            return None
        proof = Proof.from_json(judged.proof) if judged.proof else Proof()
        safe = [cell for cell, options in proof.conclusions().items() if options == SAFE]
        return proof._replace(about=safe[-1], wrong_flag=None) if safe else None

    @cached_property
    def alternative(self) -> Cell | None:
        """Return the cell that the player should have opened, if one was clearly better."""
        loss = self.loss
        if self.judged.verdict == Verdict.BLUNDER:
            return None
        if loss.start is not None:
            return loss.start
        if self._safe_proof:
            return self._safe_proof.about
        is_poor = is_poor_guess(loss.odds, loss.better_odds, self.judged.win, self.judged.best_win)
        is_better = loss.better_odds == 0 or is_poor
        return loss.better if is_better and loss.odds is not None else None

    @cached_property
    def proof_steps(self) -> Explanation:
        """Return the proof's steps. Templates show the verdict in place of its conclusion."""
        loss, better = self.loss, self.alternative
        named = [cell for cell in (loss.mine, *loss.wrong_flags, better) if cell is not None]
        found = explain(loss.proof or self._safe_proof or Proof(), self.grid, named=named)
        if better is not None:
            is_safe = loss.start is not None or loss.better_odds == 0
            marks = found.conclusion.marks
            marks[better] = marks[better]._replace(mark="safe" if is_safe else "guess")
        return found

    def render_cells(self, cells: Iterable[Cell], are_buttons: bool) -> Markup:
        plain = get_template_attribute("replay/_loss_explanation.html", "cell_name")
        marks = self.proof_steps.conclusion.marks
        letters = [Letter(marks[cell].label, cell, self.grid.describe_cell(cell)) for cell in cells]
        if are_buttons:
            drawn = [link_letters(each, self.grid) for each in letters]
        else:
            drawn = [plain(each.label, translate(each.place)) for each in letters]
        return Markup(get_language().format_list(drawn))
