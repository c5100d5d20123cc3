"""What could have been known of the cell that exploded."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from game.grid import Cell
from game.solver.advice import Proof
from game.solver.analysis import Analysis
from game.solver.budget import Budget, OutOfBudget
from game.solver.options import SAFE
from game.solver.parts import Links
from game.solver.reasons import Reasoning, Rule, Step

POOR_MARGIN = 0.1
POOR_RATIO, POOR_RATIO_MARGIN = 2, 0.05


class Loss(NamedTuple):
    mine: Cell
    """Of several that a chord opened, the riskiest."""
    odds: float | None = None
    """Its chance of being a mine, if that is known exactly."""
    better: Cell | None = None
    """The least risky cell."""
    better_odds: float | None = None
    proof: Proof | None = None
    """That it was a mine, if that could be proven."""
    reasons: tuple[Cell, ...] = ()
    """The numbers on which the proof rests."""
    wrong_flags: tuple[Cell, ...] = ()
    """Those that let a chord open it."""
    start: Cell | None = None
    """A marked starting cell that was still covered, and so known to be safe."""

    def to_json(self) -> str:
        proof = self.proof.to_json() if self.proof else None
        return json.dumps(self._asdict() | {"proof": proof}, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Loss":
        values = json.loads(text)
        values["proof"] = values["proof"] and Proof.from_json(values["proof"])
        values |= {name: tuple(values[name]) for name in ("reasons", "wrong_flags")}
        return cls(**values)


def steps_to_mine(analysis: Analysis, mine: Cell, budget: Budget) -> list[Step]:
    """The easiest proof of a cell that `analysis` has shown to be a mine."""
    reasoning = Reasoning(analysis.reasoning.position)
    with suppress(OutOfBudget):
        while steps := reasoning.advance(budget):
            if ends := [step for step in steps if not step.found.get(mine, SAFE) & SAFE]:
                proofs = (replace(end, found={mine: end.found[mine]}).proof() for end in ends)
                return min(proofs, key=len)
    links = Links(reasoning.position.clues, reasoning.options)
    found = {mine: analysis.reasoning.options[mine]}
    if mine in analysis.by_count or mine not in links.clues_of:
        everything = tuple(links.cells_of)
        return reasoning.step(Rule.SEARCH_AND_COUNT, everything, found, reasoning.mines()).proof()
    return reasoning.step(Rule.SEARCH, tuple(links.outward(mine)), found).proof()


def is_poor_guess(odds: float | None, best_odds: float | None) -> bool:
    """Whether a clearly smaller risk was on offer."""
    if odds is None or best_odds is None:
        return False
    margin = POOR_RATIO_MARGIN if odds >= POOR_RATIO * best_odds else POOR_MARGIN
    return round(odds - best_odds, 9) >= margin
