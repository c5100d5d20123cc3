"""Judging the claim that a cell is provably safe. Luck doesn't count."""

from dataclasses import dataclass, field

from game.grid import Cell
from game.layout import Layout
from game.puzzles.layouts import layout_with_mine
from game.solver.analysis import Analysis
from game.solver.budget import Budget
from game.solver.options import OPTION, SAFE
from game.solver.position import Position
from game.solver.proofs import searched_proof, simple_proof
from game.solver.reasons import Reasoning, Step
from game.symbols import FLAG_SIGNS
from game.view import View


@dataclass(frozen=True)
class Answer:
    cell: Cell
    steps: list[Step] = field(default_factory=list)
    """The proof of a right answer, starting from the flags that are provably right."""
    layout: Layout | None = None
    """For a wrong answer: a layout that fits, in which the cell is a mine."""
    is_mine: bool = False
    """The cell is a mine in every layout that fits."""

    @property
    def is_correct(self) -> bool:
        return self.layout is None


def judge_answer(view: View, cell: Cell, budget: Budget) -> Answer:
    """For a covered cell. Raises `OutOfBudget` if it can't be decided in time."""
    position = Position(view)
    known = Reasoning(position)
    analysis = Analysis(known, budget.share(0.6))
    if layout := layout_with_mine(known, cell, budget):
        return Answer(cell, layout=layout, is_mine=not known.options[cell] & SAFE)

    flags = {c: OPTION[FLAG_SIGNS[s]] for c, s in enumerate(view.symbols) if s in FLAG_SIGNS}
    reasoning = Reasoning(position, {c: o for c, o in flags.items() if known.options[c] == o})
    by_count = analysis.by_count if known.options[cell] == SAFE else {cell}
    steps = simple_proof(reasoning, [cell], budget)
    return Answer(cell, steps or searched_proof(reasoning, [cell], by_count, budget))
