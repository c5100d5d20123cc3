"""The easiest next step, with its reason."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from game.grid import Cell, Grid
from game.solver.advice import Guess, Proof
from game.solver.analysis import Analysis
from game.solver.budget import Budget, OutOfBudget
from game.solver.options import OPTION, SAFE
from game.solver.position import Position
from game.solver.proofs import searched_proof, simple_proof
from game.solver.reasons import Reasoning
from game.solver.wording import tell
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
    """In English. For any other language, `wording.tell` words the advice."""
    marks: dict[Cell, Mark] = field(default_factory=dict)
    odds: Odds | None = None
    advice: Proof | Guess | None = None

    @classmethod
    def of(cls, advice: Proof | Guess, marks: dict[Cell, Mark], grid: Grid) -> "Hint":
        return cls(str(tell(advice, grid)), marks, advice=advice)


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
    wrong_flag = next((cell for cell in wrong if cell in marks), None)
    return Hint.of(Proof.of(proof, position, wrong_flag), marks, view.grid)


def _guess(analysis: Analysis) -> Hint:
    cell = analysis.least_risky()
    guess = Guess(cell, analysis.odds[cell], analysis.is_exact)
    return Hint.of(guess, {cell: "guess"}, analysis.reasoning.position.view.grid)


def _odds(analysis: Analysis) -> Odds:
    frontier = analysis.reasoning.position.clues_of
    estimates = set(filter(analysis.is_estimate, analysis.odds))
    return Odds(analysis.odds, estimates, set(analysis.odds).difference(frontier))
