"""The easiest next step, with its reason."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from game.grid import Cell
from game.solver.analysis import Analysis
from game.solver.budget import Budget, OutOfBudget
from game.solver.options import OPTION, SAFE
from game.solver.position import Position
from game.solver.proofs import searched_proof, simple_proof
from game.solver.reasons import Reasoning
from game.solver.wording import explain, percent
from game.symbols import FLAG_SIGNS
from game.view import View

Mark: TypeAlias = Literal["safe", "mine", "guess", "reason"]


@dataclass(frozen=True)
class Odds:
    chances: dict[Cell, float]
    """For each covered cell."""
    estimates: set[Cell]
    beyond: set[Cell]
    """The cells that no number counts. They all have the same chance."""


@dataclass(frozen=True)
class Hint:
    sentence: str
    marks: dict[Cell, Mark] = field(default_factory=dict)
    odds: Odds | None = None


def hint(view: View, with_odds: bool, budget: Budget) -> Hint:
    reasoning, flags, simple = Reasoning(Position(view)), _flags(view), budget.share(0.4)
    with suppress(OutOfBudget):
        while reasoning.advance(simple):
            if not with_odds and SAFE in reasoning.options and not reasoning.undecided(flags):
                return safe_step(reasoning, set(), budget)

    analysis = Analysis(reasoning, budget.share(0.75))
    found = (
        safe_step(reasoning, analysis.by_count, budget) if reasoning.safe() else _guess(analysis)
    )
    return replace(found, odds=_odds(analysis)) if with_odds else found


def _flags(view: View) -> list[Cell]:
    return [cell for cell, symbol in enumerate(view.symbols) if symbol in FLAG_SIGNS]


def safe_step(known: Reasoning, by_count: set[Cell], budget: Budget) -> Hint:
    """The proof starts again from the flags that are proven right, since the player has those."""
    position, view = known.position, known.position.view
    flagged = {cell: OPTION[FLAG_SIGNS[view.symbols[cell]]] for cell in _flags(view)}
    right = {cell: options for cell, options in flagged.items() if known.options[cell] == options}
    wrong = [cell for cell in flagged if known.options[cell] == SAFE]
    reasoning = Reasoning(position, right)
    proof = simple_proof(reasoning, wrong or position.covered, budget)
    proof = proof or searched_proof(reasoning, wrong or known.safe(), by_count, budget)

    marks: dict[Cell, Mark] = {}
    for step in proof:
        marks.update((clue.cell, "reason") for clue in step.clues)
        for cell, options in step.found.items():
            if options == SAFE or not options & SAFE:
                marks[cell] = "safe" if options == SAFE else "mine"
    sentence = explain(proof, position)
    if shown := [cell for cell in wrong if cell in marks]:
        sentence = f"The flag at {view.grid.place(shown[0])} is wrong. {sentence}"
    return Hint(sentence, marks)


def _guess(analysis: Analysis) -> Hint:
    cell = analysis.least_risky()
    place, chance = analysis.reasoning.position.view.grid.place(cell), percent(analysis.odds[cell])
    if analysis.is_exact:
        sentence = (
            f"No cell is safe for certain, so you have to guess. "
            f"The least risky is {place}: its chance of a mine is {chance}."
        )
    else:
        sentence = (
            f"This position is too hard to work out in time, so it isn’t known whether a cell is "
            f"safe. The least risky seems to be {place}, at an estimated {chance}."
        )
    return Hint(sentence, {cell: "guess"})


def _odds(analysis: Analysis) -> Odds:
    frontier = analysis.reasoning.position.clues_of
    estimates = set(filter(analysis.is_estimate, analysis.odds))
    return Odds(analysis.odds, estimates, set(analysis.odds).difference(frontier))
