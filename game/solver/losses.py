"""What could have been known of the cell that exploded."""

import json
from typing import NamedTuple

from game.grid import Cell
from game.solver.proof_data import Proof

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
        values["wrong_flags"] = tuple(values["wrong_flags"])
        return cls(**values)


def is_poor_guess(odds: float | None, best_odds: float | None) -> bool:
    """Whether a clearly smaller risk was on offer."""
    if odds is None or best_odds is None:
        return False
    margin = POOR_RATIO_MARGIN if odds >= POOR_RATIO * best_odds else POOR_MARGIN
    return round(odds - best_odds, 9) >= margin
