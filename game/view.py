"""What the player may see. Templates and the solver get nothing else, so they can't leak a mine."""

from dataclasses import dataclass
from enum import StrEnum

from game.grid import Cell, Grid
from game.symbols import LOOKS, CellLook
from game.variants import Mines


class State(StrEnum):
    READY = "ready"
    PLAYING = "playing"
    PAUSED = "paused"
    WON = "won"
    LOST = "lost"

    @property
    def is_over(self) -> bool:
        return self in (State.WON, State.LOST)


@dataclass(frozen=True)
class View:
    grid: Grid
    state: State
    symbols: bytes
    mines: Mines
    flags_left: Mines
    moves: int = 0
    start: Cell | None = None
    """The marked starting cell, until it is opened."""

    def __getitem__(self, cell: Cell) -> CellLook:
        return LOOKS[self.symbols[cell]]
