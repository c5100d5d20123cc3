"""Describes a loss: what the player could have known about the cell that exploded."""

import json
from typing import NamedTuple

from game.grid import Cell
from game.solver.proof_data import Proof

POOR_SHARE = 0.1
"""A guess is poor if it gave away this share of the chance of winning."""
POOR_MARGIN = 0.1
POOR_RATIO, POOR_RATIO_MARGIN = 2, 0.05


class Loss(NamedTuple):
    mine: Cell
    """If a chord opened several mines, this is the riskiest of them."""
    odds: float | None = None
    """This is the chance that the cell was a mine, if it is known exactly."""
    better: Cell | None = None
    """This is a safe cell, or else the best guess."""
    better_odds: float | None = None
    proof: Proof | None = None
    """This proves that the cell was a mine, if that could be proven."""
    wrong_flags: tuple[Cell, ...] = ()
    """These are the wrong flags that let a chord open the mine."""
    start: Cell | None = None
    """This is the marked starting cell, if it was still covered. The player knew it to be safe."""

    def to_json(self) -> str:
        proof = self.proof.to_json() if self.proof else None
        return json.dumps(self._asdict() | {"proof": proof}, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Loss":
        values = json.loads(text)
        values["proof"] = values["proof"] and Proof.from_json(values["proof"])
        values["wrong_flags"] = tuple(values["wrong_flags"])
        return cls(**values)


def is_poor_guess(
    odds: float | None, best_odds: float | None, win: float | None, best_win: float | None
) -> bool:
    """Compare a guess with the best one, by their chances of winning or else by their risks."""
    if win is not None and best_win:
        return round(1 - win / best_win, 9) >= POOR_SHARE
    if odds is None or best_odds is None:
        return False
    margin = POOR_RATIO_MARGIN if odds >= POOR_RATIO * best_odds else POOR_MARGIN
    return round(odds - best_odds, 9) >= margin
