"""A finished game, played again from its log."""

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
    """What one move changed."""

    number: int
    ms: int
    move: Move
    cell: Cell
    shown: dict[Cell, int]
    """The symbols that changed."""
    flags_left: Mines
    progress: float | None
    """The share of the safe cells that is open now, if this move opened anything.

    A losing move adds nothing to it.
    """


class Snapshot(NamedTuple):
    """A position from which a game can be played on."""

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
    """The moves, as they were logged, with the time on the clock."""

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
        """The same moves in at most so many batches. Joined ones get the time of their last."""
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
        """On a given board it can have hit a mine, and is then no place to begin."""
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
    """After the move that was asked for."""


def build_replay(recording: Recording, until: int) -> Replay:
    game, frames, opened = recording.new_game(), [], 0
    view, safe = game.view(), game.grid.size - game.mines.total
    for number, (ms, move) in enumerate(recording.moves(), 1):
        cell = game.grid.cell(move.x, move.y)
        opens = bool(game.targets(move.action, cell))
        outcome = game.play(move)
        shown = {changed: game.cells[changed] for changed in (outcome.changed if outcome else ())}
        if game.state is not State.LOST:  # A chord can open the last safe cells with its mine.
            opened += sum(symbol in OPEN for symbol in shown.values())
        flags_left = game.flags_left
        if game.state.is_over:
            end = game.view()
            shown |= {c: symbol for c, symbol in enumerate(end.symbols) if symbol != game.cells[c]}
            flags_left = end.flags_left
        frames.append(
            Frame(number, ms, move, cell, shown, flags_left, opened / safe if opens else None)
        )
        if number == until:
            view = game.view()
    return Replay(frames, view)
