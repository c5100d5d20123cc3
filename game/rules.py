"""Holds the rules: the state of a game, and what each move does to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game import symbols
from game.errors import NotAllowed
from game.grid import Cell, Grid
from game.layout import Layout
from game.messages import msg
from game.moves import Action, Move
from game.symbols import CLOSED, COVERED, FLAG, FLAG_SIGNS, NEGATIVE_FLAG, OPEN, OPENABLE
from game.variants import Mines
from game.view import State, View

MOVES_PER_CELL = 20

_MARKS = {
    Action.FLAG: FLAG,
    Action.NEGATIVE_FLAG: NEGATIVE_FLAG,
    Action.QUESTION: symbols.QUESTION,
    Action.UNMARK: COVERED,
}


class NeedsLayout(Exception):
    """The first reveal can't be played until the caller has dealt a layout for its cell."""

    def __init__(self, cell: Cell) -> None:
        super().__init__(cell)
        self.cell = cell


class Outcome(NamedTuple):
    """Holds a move that was played, and the cells that it changed."""

    move: Move
    cell: Cell
    changed: list[Cell]


@dataclass
class Game:
    grid: Grid
    mines: Mines
    cells: bytearray
    layout: Layout | None = None
    state: State = State.READY
    moves: int = 0
    start: Cell | None = None
    must_use_start: bool = False
    hides_mines: bool = False
    """If this is set, a lost game shows only the mine that was hit."""
    turned_flags: int = 0
    """This counts the flags that were turned into negative ones by a second right click."""
    has_flagged: bool = False
    """This is true once any flag has been placed, even if it was taken off again."""

    @classmethod
    def without_layout(cls, grid: Grid, mines: Mines) -> "Game":
        return cls(grid, mines, bytearray([COVERED]) * grid.size)

    @classmethod
    def from_layout(cls, layout: Layout, start: Cell | None = None) -> "Game":
        cells = bytearray([COVERED]) * layout.grid.size
        return cls(layout.grid, layout.mines, cells, layout, start=start)

    @property
    def flags_left(self) -> Mines:
        return Mines(
            self.mines.positive - self.cells.count(FLAG),
            self.mines.negative - self.cells.count(NEGATIVE_FLAG),
        )

    def is_open(self, cell: Cell) -> bool:
        return self.cells[cell] in OPEN

    def play_all(
        self, moves: Sequence[Move], dealt: Mapping[Cell, Layout] | None = None
    ) -> list[Outcome]:
        """Play moves in order. If one is off the board, none is played.

        `dealt` maps a first reveal's cell to a layout that the caller has dealt for it.
        """
        cells = [self.grid.cell(move.x, move.y) for move in moves]
        outcomes = []
        for move, cell in zip(moves, cells, strict=True):
            if dealt and self.layout is None and self.targets(move.action, cell):
                self.layout = dealt.get(cell)
            if outcome := self.play(move):
                outcomes.append(outcome)
        return outcomes

    def play(self, move: Move) -> Outcome | None:
        """Play one move. Return None if it was ignored, and so doesn't belong in the log."""
        cell = self.grid.cell(move.x, move.y)
        if self.state is State.PAUSED:
            raise NotAllowed(msg("The game is paused. Resume it to play on."))
        if self.state.is_over:
            return None
        log_is_full = self.moves >= MOVES_PER_CELL * self.grid.size
        if move.action in _MARKS:
            mark = _MARKS[move.action]
            if log_is_full and (self.cells[cell] not in FLAG_SIGNS or mark in FLAG_SIGNS):
                return None
            changed = self._mark(cell, mark)
        else:
            targets = self.targets(move.action, cell)
            if log_is_full and not targets:
                return None
            if targets and self.must_use_start and self.state is State.READY and cell != self.start:
                raise NotAllowed(
                    msg("This board begins at its marked cell. Reveal that one first.")
                )
            changed = self._open(targets) if targets else []
        self.moves += 1
        return Outcome(move, cell, changed)

    def targets(self, action: Action, cell: Cell) -> list[Cell]:
        """Return the cells that an action would open, before any cascade."""
        if action is Action.CHORD and self.is_open(cell):
            return self._chord_targets(cell)
        return [cell] if action is Action.REVEAL and self.cells[cell] in OPENABLE else []

    def is_chord_blocked(self, cell: Cell) -> bool:
        """Return whether a chord with matching flags is refused because two mines could cancel."""
        return self.is_open(cell) and self._may_hide_a_pair(cell, self._unflagged_if_matched(cell))

    def pause(self) -> None:
        if self.state not in (State.PLAYING, State.PAUSED):
            raise NotAllowed(msg("Only a game whose clock is running can be paused."))
        self.state = State.PAUSED

    def resume(self) -> bool:
        """Resume the game, and return whether it was paused."""
        was_paused = self.state is State.PAUSED
        if was_paused:
            self.state = State.PLAYING
        return was_paused

    def view(self) -> View:
        if self.state is State.PAUSED:
            shown = bytes([COVERED]) * self.grid.size
        elif self.layout and self.state.is_over and not self.hides_mines:
            shown = _uncovered(self.cells, self.layout, won=self.state is State.WON)
        else:
            shown = bytes(self.cells)
        flags_left = Mines(0, 0) if self.state is State.WON else self.flags_left
        start = self.start if self.start is not None and self.cells[self.start] in CLOSED else None
        return View(self.grid, self.state, shown, self.mines, flags_left, self.moves, start)

    def _mark(self, cell: Cell, mark: int) -> list[Cell]:
        left = self.flags_left
        used_up = {FLAG: left.positive, NEGATIVE_FLAG: left.negative}.get(mark) == 0
        if used_up or self.is_open(cell) or self.cells[cell] == mark:
            return []
        self.turned_flags += self.cells[cell] == FLAG and mark == NEGATIVE_FLAG
        self.has_flagged |= mark in FLAG_SIGNS
        self.cells[cell] = mark
        return [cell]

    def _chord_targets(self, cell: Cell) -> list[Cell]:
        rest = self._unflagged_if_matched(cell)
        return [] if self._may_hide_a_pair(cell, rest) else rest

    def _unflagged_if_matched(self, cell: Cell) -> list[Cell]:
        neighbours = self.grid.neighbours[cell]
        number = symbols.LOOKS[self.cells[cell]].number
        flagged = sum(FLAG_SIGNS.get(self.cells[neighbour], 0) for neighbour in neighbours)
        rest = [neighbour for neighbour in neighbours if self.cells[neighbour] in OPENABLE]
        return rest if flagged == (number or 0) else []

    def _may_hide_a_pair(self, cell: Cell, rest: list[Cell]) -> bool:
        # Flags that add up to the number can still leave one positive and one negative mine
        # unflagged. That takes a flag of each sign to be left, so it never happens in a variant
        # without negative mines.
        return self.cells[cell] != symbols.BLANK and len(rest) > 1 and all(self.flags_left)

    def _open(self, targets: list[Cell]) -> list[Cell]:
        layout, cells = self.layout, self.cells
        if layout is None:
            raise NeedsLayout(targets[0])
        hit = [cell for cell in targets if layout.sign(cell)]
        for cell in hit:
            cells[cell] = symbols.HIT
        opened = [cell for cell in targets if cell not in hit]
        for cell in opened:
            cells[cell] = symbols.NUMBERS[layout.number(cell)]
        opened += self._cascade(layout, {cell for cell in opened if cells[cell] == symbols.BLANK})
        if hit:
            self.state = State.LOST
        elif sum(map(cells.count, CLOSED)) == self.mines.total:
            self.state = State.WON
        else:
            self.state = State.PLAYING
        return hit + opened

    def _cascade(self, layout: Layout, blanks: set[Cell]) -> list[Cell]:
        """Open the cells around these blanks, and around each new blank. Return all that opened."""
        cells = self.cells
        opened: list[Cell] = []
        while blanks:
            wave = {cell for cell in self.grid.around(blanks) if cells[cell] in OPENABLE}
            blanks = wave - layout.beside_mines
            for cell in wave:
                cells[cell] = symbols.NUMBERS[None if cell in blanks else layout.number(cell)]
            opened += wave
        return opened


def _uncovered(cells: bytearray, layout: Layout, *, won: bool) -> bytes:
    """Return the symbols of a finished game, with every mine and number shown."""

    def show(cell: Cell, symbol: int) -> int:
        sign = layout.sign(cell)
        if not sign:
            if symbol in FLAG_SIGNS:
                return symbols.WRONG_FLAG
            return symbols.NUMBERS[layout.number(cell)] + symbols.UNOPENED
        if won or FLAG_SIGNS.get(symbol) == sign:
            return FLAG if sign > 0 else NEGATIVE_FLAG
        if symbol == symbols.HIT:
            return symbols.HIT if sign > 0 else symbols.NEGATIVE_HIT
        return symbols.MINE if sign > 0 else symbols.NEGATIVE_MINE

    return bytes([s if s in OPEN else show(cell, s) for cell, s in enumerate(cells)])
