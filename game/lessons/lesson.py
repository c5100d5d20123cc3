"""Defines the classes that lessons and their exercises are written with."""

from dataclasses import dataclass
from enum import StrEnum
from string import ascii_uppercase

from game.grid import Cell
from game.layout import Layout
from game.moves import parse_moves, parse_position
from game.rules import Game
from game.symbols import FLAG, NUMBERS, OPEN
from game.variants import CLASSIC, Variant
from game.view import State, View

_AS_LAYOUT = str.maketrans("osgFmGn", "...***-")


class Goal(StrEnum):
    OPEN = "open"
    FLAG = "flag"
    GUESS = "guess"
    WIN = "win"
    """The learner has to choose the guess that wins most often."""
    FOLLOW = "follow"
    """The learner has to make the one move that the text asks for."""
    CLEAR = "clear"


@dataclass(frozen=True)
class Exercise:
    goal: Goal
    board: str
    """The board is drawn as rows joined by `/`.

    `o` is an open cell and `F` a flagged mine. All other cells are covered. `.`, `*` and `-` mean
    the same as in a layout. The rest mark the answers: `s` is provably safe, `m` provably a mine,
    `n` provably a negative mine, and `g` and `G` are a best guess without and with a mine.
    """
    text: str
    why: str = ""
    """This text is shown once the exercise is solved."""
    named: str = ""
    """These are the cells that the texts call A, B, C and so on, written as in `3,4 2,0`."""
    before: str = ""
    """These moves are played before the learner sees the board."""
    move: str = ""
    """This is the move that a `Goal.FOLLOW` exercise asks for."""
    variant: Variant = CLASSIC

    def game(self) -> Game:
        layout = Layout.parse(self.board.translate(_AS_LAYOUT), self.variant)
        game = Game.from_layout(layout)
        game.state = State.PLAYING
        for cell in self.cells_drawn_as("o"):
            game.cells[cell] = NUMBERS[layout.number(cell)]
        for cell in self.cells_drawn_as("F"):
            game.cells[cell] = FLAG
        game.play_all(parse_moves(self.before))
        return game

    @property
    def needs_flag(self) -> bool:
        return self.goal is Goal.FLAG or self.move.startswith("flag")

    def cells_drawn_as(self, letters: str) -> list[Cell]:
        return [cell for cell, drawn in enumerate(self.board.replace("/", "")) if drawn in letters]

    @property
    def labels(self) -> dict[Cell, str]:
        width = self.board.index("/")
        places = map(parse_position, self.named.split())
        return {y * width + x: name for (x, y), name in zip(places, ascii_uppercase, strict=False)}


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: str
    summary: str
    exercises: tuple[Exercise, ...]

    @property
    def thumbnail(self) -> View:
        """Return the lesson's picture, which is its first board that has an open cell."""
        views = (exercise.game().view() for exercise in self.exercises)
        return next(view for view in views if not OPEN.isdisjoint(view.symbols))
