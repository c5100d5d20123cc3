"""Turns another program's clicks into moves that open the same cells under our rules.

Both games are played side by side. Theirs has no limit on flags, so ours may have to move a flag
to where it is needed, or to reveal cells one by one where theirs had a chord.
"""

from collections.abc import Sequence
from itertools import groupby, product
from operator import itemgetter
from typing import NamedTuple

from game.errors import BadInput
from game.formats.mouse_events import Button, Click
from game.grid import Cell
from game.layout import Layout
from game.messages import msg
from game.moves import Action, Move
from game.replay import Recording, Snapshot
from game.rules import Game
from game.symbols import BLANK, COVERED, FLAG, OPENABLE, QUESTION
from game.variants import Mines
from game.view import State

MAX_MOVES = 15_000
"""A longer game could need more storage than a player's rate limit allows at once."""


class ImportedGame(NamedTuple):
    recording: Recording
    end: Snapshot

    @property
    def ms(self) -> int:
        return self.recording.batches[-1][0]


class _Dialect(NamedTuple):
    """Holds the rules that differ between programs, or between their settings."""

    has_question_marks: bool
    cascade_opens_flags: bool


def import_clicks(layout: Layout, clicks: Sequence[Click]) -> ImportedGame:
    """Return the game that these clicks play.

    A file doesn't state all of its rules, so each dialect is tried until the last click ends the
    game.
    """
    grid = layout.grid
    clicks = [click for click in clicks if click.x < grid.width and click.y < grid.height]
    _check_length(len(clicks))
    tries = []
    for dialect in map(_Dialect._make, product((False, True), repeat=2)):
        tries.append(both := _SideBySide(layout, dialect))
        if (last := both.play(clicks)) and last.ms == clicks[-1].ms:
            return both.imported()
    return tries[0].imported()


def _check_length(moves: int) -> None:
    if moves > MAX_MOVES:
        raise BadInput(msg("A game of over %(most)s moves is too long to import.", most=MAX_MOVES))


class _TheirGame(Game):
    @property
    def flags_left(self) -> Mines:
        return Mines(1, 0)

    def targets(self, action: Action, cell: Cell) -> list[Cell]:
        """Return the cells that an action opens.

        In other programs, a chord on a blank does nothing.
        """
        return [] if self.cells[cell] == BLANK else super().targets(action, cell)

    def act(self, action: Action, cell: Cell) -> list[Cell]:
        self.moves = 0  # Other programs have no limit on the number of moves.
        outcome = self.play(Move(action, *self.grid.xy(cell)))
        return outcome.changed if outcome else []


class _SideBySide:
    def __init__(self, layout: Layout, dialect: _Dialect) -> None:
        self._theirs = _TheirGame(**vars(Game.from_layout(layout)))
        self._ours, self._layout, self._dialect = Game.from_layout(layout), layout, dialect
        self._log: list[tuple[int, Move]] = []
        self._began = self._ms = 0

    def play(self, clicks: Sequence[Click]) -> Click | None:
        """Play the clicks in both games, and return the click that ends the game, if one does."""
        for click in clicks:
            if self._theirs.state is State.READY:
                self._began = click.ms
            self._ms = max(self._ms, click.ms - self._began)
            cell = self._layout.grid.cell(click.x, click.y)
            if click.button is not Button.RIGHT:
                self._open(Action.REVEAL if click.button is Button.LEFT else Action.CHORD, cell)
            elif not (click.begins_chord and self._theirs.is_open(cell)):
                self._mark(self._next_mark(cell), cell)
            if self._theirs.state.is_over:
                return click
        return None

    def imported(self) -> ImportedGame:
        if not self._theirs.state.is_over:
            raise BadInput(
                msg("The file’s game was neither won nor lost. Only finished games are imported.")
            )
        if self._ours.state is not self._theirs.state:
            raise BadInput(
                msg("The file’s game depends on having more flags than mines, which ours can’t.")
            )
        _check_length(len(self._log))
        # The file's player may have placed more flags than our rules allow. Without those flags, a
        # cascade can win our copy of the game early, so give its last move the file's final time.
        self._log[-1] = self._ms, self._log[-1][1]
        batches = [
            (ms, " ".join(str(move) for _, move in moves))
            for ms, moves in groupby(self._log, itemgetter(0))
        ]
        return ImportedGame(Recording(self._layout, None, batches), Snapshot.from_game(self._ours))

    def _next_mark(self, cell: Cell) -> Action:
        after_flag = Action.QUESTION if self._dialect.has_question_marks else Action.UNMARK
        return {FLAG: after_flag, QUESTION: Action.UNMARK}.get(
            self._theirs.cells[cell], Action.FLAG
        )

    def _mark(self, action: Action, cell: Cell) -> None:
        self._theirs.act(action, cell)
        self._move(action, cell)

    def _open(self, action: Action, cell: Cell) -> None:
        reached = self._open_once(action, cell)
        while self._dialect.cascade_opens_flags and reached and not self._theirs.state.is_over:
            if self._theirs.cells[flag := reached.pop()] == FLAG:
                self._mark(Action.UNMARK, flag)
                reached += self._open_once(Action.REVEAL, flag)

    def _open_once(self, action: Action, cell: Cell) -> list[Cell]:
        """Open a cell in both games, and return the flags that stopped their cascade."""
        theirs, ours, grid = self._theirs, self._ours, self._layout.grid
        targets = theirs.targets(action, cell)
        blanks = [each for each in theirs.act(action, cell) if theirs.cells[each] == BLANK]
        reached = self._their_flags(grid.around(blanks))
        if targets:
            counted = (
                self._their_flags(set(grid.neighbours[cell])) if action is Action.CHORD else []
            )
            self._place_flags([*counted, *reached])
        still_closed = [target for target in targets if ours.cells[target] in OPENABLE]
        if ours.targets(action, cell) == still_closed:
            self._move(action, cell)
        else:
            for target in sorted(still_closed, key=self._layout.sign):
                if not ours.is_open(target):
                    self._move(Action.REVEAL, target)
        return reached

    def _their_flags(self, cells: set[Cell]) -> list[Cell]:
        return sorted(cell for cell in cells if self._theirs.cells[cell] == FLAG)

    def _place_flags(self, needed: list[Cell]) -> None:
        """Flag these cells in our game.

        When the flags run out, take spare ones from other cells.
        """
        ours = self._ours
        if not (missing := [cell for cell in needed if ours.cells[cell] == COVERED]):
            return
        placed = {cell for cell, symbol in enumerate(ours.cells) if symbol == FLAG}
        spare = sorted(placed.difference(needed))
        for cell in dict.fromkeys(missing):
            if spare and not ours.flags_left.positive:
                self._move(Action.UNMARK, spare.pop())
            if ours.flags_left.positive:
                self._move(Action.FLAG, cell)

    def _move(self, action: Action, cell: Cell) -> None:
        if self._ours.play(move := Move(action, *self._layout.grid.xy(cell))):
            self._log.append((self._ms, move))
