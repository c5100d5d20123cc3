"""Holds a guess and the reason for it. `guess_sentences.py` puts them in words."""

from enum import Enum, auto
from math import isclose
from typing import NamedTuple

from game.grid import Cell
from game.solver.proof_data import Proof


class GuessReason(Enum):
    """Says why a guess is the best. With the last four, it is riskier than its rival."""

    LEAST_RISKY = auto()
    FIFTY_FIFTY = auto()
    LAST_GUESS = auto()
    RIVAL_TELLS_NOTHING = auto()
    MORE_PROGRESS = auto()
    SAFER_LATER = auto()


class Guess(NamedTuple):
    cell: Cell
    chance: float
    is_exact: bool
    is_flagged: bool = False
    win: float | None = None
    """This is the chance of winning with best play, if it is known exactly."""
    progress: float | None = None
    """This is the chance that the cell, if it is safe, proves another cell safe."""
    reason: GuessReason = GuessReason.LEAST_RISKY
    rival: Cell | None = None
    """This is the other cell of a 50/50, or else the least risky cell."""
    rival_chance: float = 0
    correction: Proof | None = None
    """This proves that one of the flags is wrong, which is possible even when no cell is safe."""

    @property
    def needs_no_other(self) -> bool:
        """Return whether surviving this guess wins the game."""
        return self.win is not None and isclose(self.win, 1 - self.chance)
