"""Holds what the player may see. Templates and the solver get only this, so no mine can leak."""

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
    """This is the marked starting cell. It becomes None once that cell is open."""

    def __getitem__(self, cell: Cell) -> CellLook:
        return LOOKS[self.symbols[cell]]
