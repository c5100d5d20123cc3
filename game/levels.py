"""The levels, and the settings that a game is started with.

To add a level, add a line to `_LEVEL_LIST`. Importing this module checks every line.
"""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from math import ceil
from typing import TypeAlias

from game.grid import MAX_SIDE, Grid
from game.messages import translatable
from game.sources import Source
from game.variants import CLASSIC, VARIANTS, Mines, Variant

CUSTOM = "custom"
CUSTOM_SIDES = range(5, MAX_SIDE + 1)
RESERVED_NAMES = CUSTOM, "all", "daily"
MAX_NAME_LENGTH = 32
# With fewer mines, one click clears nearly every board. With more, few can be won without guessing.
MIN_MINES, MIN_MINE_PERCENT, MAX_MINE_PERCENT = 3, 5, 30

Board: TypeAlias = tuple[str, int, int, int]
"""A board is a variant's name, a width, a height and a number of mines."""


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
    def board(self) -> Board:
        return self.variant.name, self.width, self.height, self.mines.total

    @property
    def is_preset(self) -> bool:
        return self.level != CUSTOM

    def listed_level(self, source: Source) -> str:
        """Return the level that titles a game. Its board decides, unless the player chose it."""
        if source.rules.is_players_choice:
            return self.level
        return LISTED_LEVEL_BY_BOARD.get(self.board, CUSTOM)


@dataclass(frozen=True)
class Level:
    name: str
    """This is the level's name in addresses, as in `/new?level=expert`."""
    title: str
    width: int
    height: int
    mines: int
    mines_by_variant: Mapping[str, int] = field(default_factory=dict, hash=False)
    """The variants that are named here get another number of mines."""

    def settings(self, variant: Variant = CLASSIC, *, no_guess: bool = False) -> Settings:
        mines = variant.split_mines(self.mines_by_variant.get(variant.name, self.mines))
        return Settings(self.name, variant, self.width, self.height, mines, no_guess)


# Each line gives a name, a title, a width, a height and the mines. The first level is the default.
# Boards with negative mines get fewer mines. Their numbers tell less, since mines can cancel.
_LEVEL_LIST = [
    Level("beginner", translatable("Beginner"), 9, 9, 10),
    Level("intermediate", translatable("Intermediate"), 16, 16, 25),
    Level("advanced", translatable("Advanced"), 16, 16, 40, {"negative": 32}),
    Level("expert", translatable("Expert"), 30, 16, 99, {"negative": 56}),
]


def allowed_mine_counts(width: int, height: int, variant: Variant) -> range:
    """Return how many mines a custom board may have. The first click's neighbours stay clear."""
    return range(1, width * height - len(variant.neighbourhood.steps))


def current_level_name(stored_name: str, board: Board) -> str:
    """Return the level that a stored game belongs to today.

    The board decides, so a game follows its level to a new name. If the level has been removed or
    resized, the game counts as a custom one.
    """
    return CUSTOM if stored_name == CUSTOM else LEVEL_BY_BOARD.get(board, CUSTOM)


def _check_levels(levels: list[Level]) -> None:
    """End the program with a one-line message if a level can't be played."""
    if not levels:
        sys.exit("game/levels.py: There has to be at least one level.")
    for index, level in enumerate(levels):
        for fault in _find_faults(level, levels[:index]):
            sys.exit(f"game/levels.py: The level {level.name!r} {fault}.")


def _find_faults(level: Level, earlier: Iterable[Level]) -> Iterator[str]:
    if len(level.name) > MAX_NAME_LENGTH:
        yield f"has too long a name: the limit is {MAX_NAME_LENGTH} characters"
    if not re.fullmatch(r"[a-z0-9-]+", level.name):
        yield "needs a name of only the small letters a to z, digits and hyphens"
    if level.name in RESERVED_NAMES:
        yield f"has a reserved name: avoid {', '.join(RESERVED_NAMES)}"
    if not isinstance(level.title, str) or not level.title.strip():
        yield "needs a title after its name"
    numbers = level.width, level.height, level.mines, *level.mines_by_variant.values()
    if not all(isinstance(number, int) for number in numbers):
        yield "needs whole numbers for its width, height and mines"
    for name in level.mines_by_variant.keys() - VARIANTS.keys():
        yield f"names the unknown variant {name!r}: choose from {', '.join(VARIANTS)}"
    yield from _find_size_faults(level)
    for other in earlier:
        if other.name == level.name:
            yield "has a duplicate name"
        for variant in VARIANTS.values():
            if other.settings(variant).board == level.settings(variant).board:
                yield f"duplicates the board of {other.name!r} in the {variant.name} variant"


def _find_size_faults(level: Level) -> Iterator[str]:
    if min(level.width, level.height) < CUSTOM_SIDES[0]:
        yield f"is too small: each side needs at least {CUSTOM_SIDES[0]} cells"
    if max(level.width, level.height) > CUSTOM_SIDES[-1]:
        yield f"is too large: each side can have at most {CUSTOM_SIDES[-1]} cells"
    cells = level.width * level.height
    fewest = max(MIN_MINES, ceil(cells * MIN_MINE_PERCENT / 100))
    for variant in VARIANTS.values():
        room = len(allowed_mine_counts(level.width, level.height, variant))
        most, mines = min(room, cells * MAX_MINE_PERCENT // 100), level.settings(variant).mines
        if not fewest <= mines.total <= most:
            yield (
                f"{'is overfull' if mines.total > most else 'has too few mines'} "
                f"in the {variant.name} variant: {level.width} x {level.height} cells "
                f"take {fewest} to {most} mines, not {mines.total}"
            )


_check_levels(_LEVEL_LIST)

DEFAULT_LEVEL = _LEVEL_LIST[0]
LEVELS = {level.name: level for level in _LEVEL_LIST}
TITLES = {level.name: level.title for level in _LEVEL_LIST} | {CUSTOM: translatable("Custom")}
LEVEL_BY_BOARD = {
    level.settings(variant).board: level.name
    for level in _LEVEL_LIST
    for variant in VARIANTS.values()
}
LISTED_LEVEL_BY_BOARD = {
    # In the desktop programs, Beginner is 8 x 8.
    (CLASSIC.name, 8, 8, 10): LEVEL_BY_BOARD.get((CLASSIC.name, 9, 9, 10), CUSTOM),
    **LEVEL_BY_BOARD,
}
