"""The levels, and the settings that a game is started with."""

from dataclasses import dataclass

from game.grid import MAX_SIDE, Grid
from game.messages import translatable
from game.variants import CLASSIC, Mines, Variant

CUSTOM = "custom"
CUSTOM_SIDES = range(5, MAX_SIDE + 1)
TITLES = {
    "beginner": translatable("Beginner"),
    "intermediate": translatable("Intermediate"),
    "advanced": translatable("Advanced"),
    "expert": translatable("Expert"),
    CUSTOM: translatable("Custom"),
}


@dataclass(frozen=True)
class Settings:
    level: str
    variant: Variant
    width: int
    height: int
    mines: Mines
    no_guess: bool = False

    @property
    def grid(self) -> Grid:
        return self.variant.grid(self.width, self.height)

    @property
    def is_preset(self) -> bool:
        return self.level != CUSTOM


@dataclass(frozen=True)
class Level:
    name: str
    width: int
    height: int
    mines: int

    def settings(self, variant: Variant = CLASSIC, *, no_guess: bool = False) -> Settings:
        mines = variant.split_mines(variant.mines_by_level.get(self.name, self.mines))
        return Settings(self.name, variant, self.width, self.height, mines, no_guess)


BEGINNER = Level("beginner", 9, 9, 10)
INTERMEDIATE = Level("intermediate", 16, 16, 25)
ADVANCED = Level("advanced", 16, 16, 40)
EXPERT = Level("expert", 30, 16, 99)

LEVELS = {level.name: level for level in (BEGINNER, INTERMEDIATE, ADVANCED, EXPERT)}


def allowed_mine_counts(width: int, height: int, variant: Variant) -> range:
    """How many mines a custom board may have: the first reveal and its neighbours stay clear."""
    return range(1, width * height - len(variant.neighbourhood.steps))
