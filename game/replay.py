"""Plays a stored game again from its log of moves."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.grid import Cell
from game.layout import Layout
from game.moves import Move, parse_moves
from game.rules import Game
from game.symbols import OPEN
from game.variants import Mines
from game.view import State, View


class Frame(NamedTuple):
    """Holds what one move changed."""

    number: int
    ms: int
    move: Move
    cell: Cell
    shown: dict[Cell, int]
    """This maps each cell that changed to its new symbol."""
    flags_left: Mines
    progress: float | None
    """This is the share of the safe cells that is open now, or None if the move opened nothing.

    A losing move adds nothing to it.
    """
    bbbv: int
    """This is the 3BV that has been cleared so far."""
    clicks: int
    """This counts the moves so far, as `Metrics.moves` does."""
    changed: list[Cell]
    """The move itself changed these cells. `shown` also has those that the game's end uncovers."""


class Snapshot(NamedTuple):
    """Holds a position from which a game can be played on."""

    moves: int
    state: State
    cells: bytes

    @classmethod
    def from_game(cls, game: Game) -> "Snapshot":
        return cls(game.moves, game.state, bytes(game.cells))


@dataclass(frozen=True)
class Recording:
    layout: Layout
    start: Cell | None
    batches: list[tuple[int, str]]
    """Each batch is the time on the clock and the moves, as they were logged."""

    def new_game(self) -> Game:
        return Game.from_layout(self.layout, self.start)

    def first_moves(self, count: int) -> "Recording":
        """Return the recording of its first `count` moves."""
        batches = []
        for ms, text in self.batches:
            if kept := text.split()[:count]:
                batches.append((ms, " ".join(kept)))
            count -= len(kept)
        return replace(self, batches=batches)

    def merge_batches(self, most: int) -> "Recording":
        """Return the same moves in at most `most` batches. A merged batch keeps its latest time."""
        size = len(self.batches) // most + 1
        groups = (self.batches[at : at + size] for at in range(0, len(self.batches), size))
        batches = [(group[-1][0], " ".join(text for _, text in group)) for group in groups]
        return replace(self, batches=batches)

    def play_to_end(self) -> Game:
        game = self.new_game()
        for _, move in self.moves():
            game.play(move)
        return game

    def moves(self) -> Iterable[tuple[int, Move]]:
        return ((ms, move) for ms, moves in self.batches for move in parse_moves(moves))

    def first_click(self) -> Cell | None:
        """Return the cell that was revealed first, or the marked start if that cell was a mine."""
        game = self.new_game()
        for _, move in self.moves():
            if targets := game.targets(move.action, game.grid.cell(move.x, move.y)):
                return self.start if self.layout.sign(targets[0]) else targets[0]
            game.play(move)
        return None


@dataclass(frozen=True)
class Replay:
    frames: list[Frame]
    view: View
    """This is the board after the move that was asked for."""
    layout: Layout


def build_replay(recording: Recording, until: int) -> Replay:
    game, frames, opened = recording.new_game(), [], 0
    view, safe = game.view(), game.grid.size - game.mines.total
    units, bbbv = recording.layout.bbbv_units, 0
    unit_of = {cell: index for index, unit in enumerate(units) for cell in unit}
    covered_in_unit = list(map(len, units))
    for number, (ms, move) in enumerate(recording.moves(), 1):
        cell = game.grid.cell(move.x, move.y)
        opens = bool(game.targets(move.action, cell))
        outcome = game.play(move)
        changed = outcome.changed if outcome else []
        shown = {each: game.cells[each] for each in changed}
        for unit in (unit_of[each] for each in changed if opens and each in unit_of):
            covered_in_unit[unit] -= 1
            bbbv += not covered_in_unit[unit]
        # A losing chord can also open safe cells. Those don't count as progress.
        if game.state is not State.LOST:
            opened += sum(symbol in OPEN for symbol in shown.values())
        flags_left = game.flags_left
        if game.state.is_over:
            end = game.view()
            shown |= {c: symbol for c, symbol in enumerate(end.symbols) if symbol != game.cells[c]}
            flags_left = end.flags_left
        progress, clicks = opened / safe if opens else None, number - game.turned_flags
        frames.append(
            Frame(number, ms, move, cell, shown, flags_left, progress, bbbv, clicks, changed)
        )
        if number == until:
            view = game.view()
    return Replay(frames, view, recording.layout)
