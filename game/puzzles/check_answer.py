"""Checks a puzzle's answer. The cell has to be provably safe, so a lucky guess is wrong."""

from dataclasses import dataclass, field, replace

from game.grid import Cell
from game.layout import Layout
from game.puzzles.counterexample import find_layout_with_mine
from game.puzzles.grades import Grade, find_easiest
from game.solver.analysis import Analysis
from game.solver.budget import Budget
from game.solver.cell_values import OPTION, SAFE, Options
from game.solver.deductions import Reasoning, Step
from game.solver.find_proof import find_searched_proof, find_simple_proof
from game.solver.position import Position
from game.symbols import FLAG_SIGNS, HIT, MINE, NEGATIVE_HIT, NEGATIVE_MINE
from game.view import View


@dataclass(frozen=True)
class Answer:
    cell: Cell
    steps: list[Step] = field(default_factory=list)
    """These steps prove a right answer. They build on the flags that are provably right."""
    layout: Layout | None = None
    """For a wrong answer, this is a layout that fits the board and has a mine in the cell."""
    is_mine: bool = False
    """The cell is a mine in every layout that fits."""

    @property
    def is_correct(self) -> bool:
        return self.layout is None

    def draw_on(self, view: View) -> View:
        """Return the view with a wrong answer's mines drawn in, and the chosen one exploded."""
        if not (layout := self.layout):
            return view
        symbols = bytearray(view.symbols)
        for cell in layout.mined:
            if symbols[cell] not in FLAG_SIGNS:
                symbols[cell] = MINE if layout.sign(cell) > 0 else NEGATIVE_MINE
        symbols[self.cell] = HIT if layout.sign(self.cell) > 0 else NEGATIVE_HIT
        return replace(view, symbols=bytes(symbols))


def judge_answer(view: View, cell: Cell, budget: Budget) -> Answer:
    """Judge the choice of a covered cell. Raise `OutOfBudget` if it can't be decided in time."""
    position = Position(view)
    known = Reasoning(position)
    analysis = Analysis(known, budget.share(0.6))
    if layout := find_layout_with_mine(known, cell, budget):
        return Answer(cell, layout=layout, is_mine=not known.options[cell] & SAFE)

    right = {c: options for c, options in _flags(view).items() if known.options[c] == options}
    reasoning = Reasoning(position, right)
    by_count = analysis.by_count if known.options[cell] == SAFE else {cell}
    steps = find_simple_proof(reasoning, [cell], budget)
    return Answer(cell, steps or find_searched_proof(reasoning, [cell], by_count, budget))


def find_easiest_answer(view: View, budget: Budget) -> Answer:
    """Return the easiest right answer. The view must have a safe cell, and only proven flags."""
    position, flags = Position(view), _flags(view)
    grade, safe = find_easiest(position, flags, budget.share(0.5))
    reasoning, by_count = Reasoning(position, flags), safe if grade is Grade.COUNT else ()
    steps = find_simple_proof(reasoning, safe, budget)
    steps = steps or find_searched_proof(reasoning, safe, by_count, budget)
    return Answer(min(cell for cell in safe if steps[-1].found.get(cell) == SAFE), steps)


def _flags(view: View) -> dict[Cell, Options]:
    return {c: OPTION[FLAG_SIGNS[s]] for c, s in enumerate(view.symbols) if s in FLAG_SIGNS}
