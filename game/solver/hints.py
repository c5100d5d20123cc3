"""Finds a hint: the easiest next move, with the proof that it is safe."""

from contextlib import suppress
from dataclasses import dataclass, replace

from game.grid import Cell
from game.solver.analysis import Analysis
from game.solver.best_guess import GuessFinder
from game.solver.budget import Budget, OutOfBudget
from game.solver.cell_values import OPTION, SAFE, Options
from game.solver.deductions import Reasoning
from game.solver.find_proof import reach_goals
from game.solver.guess import Guess
from game.solver.position import Position
from game.solver.proof_data import Mark, Proof
from game.solver.shorten_proof import trim_proof
from game.symbols import FLAG_SIGNS
from game.view import View


@dataclass(frozen=True)
class Odds:
    chances: dict[Cell, float]
    """This maps each covered cell to its chance of holding a mine."""
    estimates: set[Cell]
    interior: set[Cell]
    """The interior cells touch no number, so they all have the same chance."""

    @classmethod
    def from_analysis(cls, analysis: Analysis) -> "Odds":
        frontier = analysis.reasoning.position.clues_by_cell
        estimates = set(filter(analysis.is_estimate, analysis.odds))
        return cls(analysis.odds, estimates, set(analysis.odds).difference(frontier))


@dataclass(frozen=True)
class Hint:
    advice: Proof | Guess
    marks: dict[Cell, Mark]
    odds: Odds | None = None


def find_hint(view: View, with_odds: bool, budget: Budget) -> Hint:
    reasoning, flags, simple = Reasoning(Position(view)), _flags(view), budget.share(0.4)
    with suppress(OutOfBudget):
        while reasoning.advance(simple):
            if not with_odds and SAFE in reasoning.options and not reasoning.undecided(flags):
                return build_safe_hint(reasoning, set(), budget)

    analysis = Analysis(reasoning, budget.share(0.75))
    found = (
        build_safe_hint(reasoning, analysis.by_count, budget)
        if reasoning.safe()
        else _guess(analysis, budget)
    )
    return replace(found, odds=Odds.from_analysis(analysis)) if with_odds else found


def prove(view: View, cell: Cell, budget: Budget) -> Proof | None:
    """Return the proof that a covered cell is safe, or is a mine.

    Return None if it could be either, or if the budget ran out.
    """
    known, by_count = Reasoning(Position(view)), set[Cell]()
    if cell not in known.position.covered:
        return None
    with suppress(OutOfBudget):
        known.deduce_all(budget.share(0.4))
    if _is_in_doubt(known.options[cell]):
        by_count = Analysis(known, budget.share(0.75)).by_count
    if _is_in_doubt(known.options[cell]):
        return None
    return prove_known(known, cell, by_count, budget)


def prove_known(known: Reasoning, cell: Cell, by_count: set[Cell], budget: Budget) -> Proof:
    """Return the proof of a cell that `known` has found to be safe or a mine."""
    reasoning = _from_right_flags(known, but=cell)
    goals = reach_goals(reasoning, {cell: known.options[cell]}, by_count, budget)
    return Proof.from_steps(trim_proof(reasoning, goals), known.position)._replace(about=cell)


def build_safe_hint(known: Reasoning, by_count: set[Cell], budget: Budget) -> Hint:
    """Return a hint that proves a cell safe. The proof builds on the player's correct flags."""
    position, reasoning, wrong = known.position, _from_right_flags(known), _wrong_flags(known)
    if on_safe := {cell: SAFE for cell, options in wrong.items() if options == SAFE}:
        flags = goals = reach_goals(reasoning, on_safe, by_count, budget)
    else:
        goals = reach_goals(reasoning, dict.fromkeys(known.safe(), SAFE), by_count, budget)
        flags = reach_goals(reasoning, wrong, by_count, budget)[:1] if wrong else []
    proof = Proof.from_steps(
        trim_proof(reasoning, [*flags, *goals]), position, min(flags, default=None)
    )
    return Hint(proof, proof.marks())


def _is_in_doubt(options: Options) -> bool:
    return options != SAFE and bool(options & SAFE)


def _flags(view: View) -> dict[Cell, Options]:
    """Return the value that each flag claims its cell has."""
    symbols = enumerate(view.symbols)
    return {cell: OPTION[FLAG_SIGNS[symbol]] for cell, symbol in symbols if symbol in FLAG_SIGNS}


def _from_right_flags(known: Reasoning, but: Cell | None = None) -> Reasoning:
    flags = _flags(known.position.view).items()
    right = {cell: claim for cell, claim in flags if known.options[cell] == claim and cell != but}
    return Reasoning(known.position, right)


def _wrong_flags(known: Reasoning) -> dict[Cell, Options]:
    """Return the options of each flagged cell that can't hold what its flag claims."""
    flags = _flags(known.position.view).items()
    return {cell: known.options[cell] for cell, claim in flags if not known.options[cell] & claim}


def _guess(analysis: Analysis, budget: Budget) -> Hint:
    known, correction = analysis.reasoning, None
    if wrong := _wrong_flags(known):
        reasoning = _from_right_flags(known)
        flag = reach_goals(reasoning, wrong, analysis.by_count, budget.share(0.3))[0]
        correction = Proof.from_steps(trim_proof(reasoning, [flag]), known.position, flag)
    guess = GuessFinder(analysis, budget.share(0.9)).find()._replace(correction=correction)
    return Hint(guess, (correction or Proof()).marks() | {guess.cell: "guess"})
