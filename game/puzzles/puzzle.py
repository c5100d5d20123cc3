"""Holds a puzzle and converts it to JSON. A puzzle has no layout, so it can give none away."""

import json
from dataclasses import dataclass

from game.puzzles.grades import Grade
from game.rules import Game
from game.variants import VARIANTS, Mines, Variant
from game.view import State, View


@dataclass(frozen=True)
class Puzzle:
    variant: Variant
    width: int
    mines: Mines
    symbols: bytes
    grade: Grade

    @property
    def view(self) -> View:
        grid = self.variant.grid(self.width, len(self.symbols) // self.width)
        return Game(grid, self.mines, bytearray(self.symbols), state=State.PLAYING).view()

    def to_json(self) -> str:
        return json.dumps([self.variant.name, self.width, self.mines, self.symbols.decode()])

    @classmethod
    def from_json(cls, text: str, grade: int) -> "Puzzle":
        variant, width, mines, symbols = json.loads(text)
        return cls(VARIANTS[variant], width, Mines(*mines), symbols.encode(), Grade(grade))
