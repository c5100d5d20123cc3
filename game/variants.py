"""Defines the variants. Each one says which cells a number counts, and whether mines have signs."""

from dataclasses import dataclass
from typing import NamedTuple

from game.grid import Grid, Neighbourhood
from game.messages import translatable


class Mines(NamedTuple):
    """Holds a count for each sign, either of mines or of flags."""

    positive: int
    negative: int = 0

    @property
    def total(self) -> int:
        return self.positive + self.negative


@dataclass(frozen=True)
class Variant:
    name: str
    title: str
    explanation: str
    neighbourhood: Neighbourhood
    signs: tuple[int, ...] = (1,)

    @property
    def has_negative_mines(self) -> bool:
        return -1 in self.signs

    def grid(self, width: int, height: int) -> Grid:
        return Grid(width, height, self.neighbourhood)

    def split_mines(self, mines: int) -> Mines:
        """Divide the mines between the signs. If the number is odd, the extra mine is positive."""
        negative = mines // 2 if self.has_negative_mines else 0
        return Mines(mines - negative, negative)


AROUND = Neighbourhood.from_offsets((1, 0), (1, 1))
KNIGHTS_MOVE = Neighbourhood.from_offsets((1, 2))
BOTH_SIGNS = (1, -1)

CLASSIC = Variant(
    "classic",
    translatable("Classic"),
    translatable(
        "A number counts the mines in the eight cells around it. Open every cell that has no mine."
    ),
    AROUND,
)
KNIGHT = Variant(
    "knight",
    translatable("Knight"),
    translatable(
        "A number counts the mines a knight’s move away. "
        "Point at it, or hold it, to see those cells."
    ),
    KNIGHTS_MOVE,
)
NEGATIVE = Variant(
    "negative",
    translatable("Negative"),
    translatable(
        "Half the mines count −1, and have their own flag. "
        "A 0 means that the mines around it cancel."
    ),
    AROUND,
    BOTH_SIGNS,
)
KNIGHT_NEGATIVE = Variant(
    "knight-negative",
    translatable("Knight negative"),
    translatable(
        "A number adds up the mines a knight’s move away. "
        "Half of them count −1, so a 0 is no blank."
    ),
    KNIGHTS_MOVE,
    BOTH_SIGNS,
)

VARIANTS = {variant.name: variant for variant in (CLASSIC, KNIGHT, NEGATIVE, KNIGHT_NEGATIVE)}
