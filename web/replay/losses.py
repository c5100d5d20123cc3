"""A stored loss as it is told: the letters and marks of its cells, and its proof in words."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

from flask import get_template_attribute
from markupsafe import Markup

from game.grid import Cell, Grid
from game.solver.losses import Loss, is_poor_guess
from game.solver.verdicts import Verdict
from game.solver.wording import tell
from models import JudgedMove
from web.core.render.cells import Note, Notes
from web.core.render.languages import current, say


@dataclass(frozen=True)
class ToldLoss:
    loss: Loss
    verdict: str
    grid: Grid

    @classmethod
    def of(cls, judged: JudgedMove, grid: Grid) -> "ToldLoss | None":
        if judged.explanation is None:
            return None
        return cls(Loss.from_json(judged.explanation), judged.verdict, grid)

    @cached_property
    def alternative(self) -> Cell | None:
        """The cell that should have been opened, if there was a clearly better one."""
        loss = self.loss
        if self.verdict == Verdict.BLUNDER:
            return None
        if loss.start is not None:
            return loss.start
        is_better = loss.better_odds == 0 or is_poor_guess(loss.odds, loss.better_odds)
        return loss.better if is_better and loss.odds is not None else None

    @cached_property
    def labels(self) -> dict[Cell, str]:
        cells = dict.fromkeys([self.loss.mine, *self.loss.wrong_flags, self.alternative])
        return dict(zip((c for c in cells if c is not None), ascii_uppercase, strict=False))

    @cached_property
    def marks(self) -> dict[Cell, str]:
        loss = self.loss
        marks = dict.fromkeys(loss.reasons, "reason")
        if self.alternative is not None:
            is_safe = loss.start is not None or loss.better_odds == 0
            marks[self.alternative] = "safe" if is_safe else "guess"
        return marks

    @property
    def notes(self) -> Notes:
        return {
            cell: Note(hint=self.marks.get(cell, ""), label=self.labels.get(cell, ""))
            for cell in sorted(self.marks | self.labels)
        }

    @property
    def reason(self) -> str:
        """Why it was a mine."""
        return say(tell(self.loss.proof, self.grid)) if self.loss.proof else ""

    def name(self, cell: Cell) -> Markup:
        macro = get_template_attribute("replay/_loss.html", "cell_name")
        return Markup(macro(self.labels.get(cell, ""), say(self.grid.where(cell))))

    def names(self, cells: Iterable[Cell]) -> Markup:
        return Markup(current().listing([self.name(cell) for cell in cells]))
