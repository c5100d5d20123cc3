"""Holds where the mines are. Only the rules, the dealer and the stored game see a layout."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from game.errors import BadInput, quote
from game.grid import MAX_SIDE, Cell, Grid
from game.messages import msg, nmsg
from game.variants import Mines, Variant

SIGNS = {".": 0, "*": 1, "-": -1}
_LETTERS = {sign: letter for letter, sign in SIGNS.items()}


@dataclass(frozen=True)
class Layout:
    grid: Grid
    text: str
    """The text has one letter of `SIGNS` for each cell, in reading order."""

    @classmethod
    def from_mines(cls, grid: Grid, mines: Mapping[Cell, int]) -> "Layout":
        letters = ["."] * grid.size
        for cell, sign in mines.items():
            letters[cell] = _LETTERS[sign]
        return cls(grid, "".join(letters))

    @classmethod
    def parse(cls, board: str, variant: Variant) -> "Layout":
        """Read a board that a player has typed. Its rows are joined by `/` or by line breaks."""
        rows = [row for line in re.split(r"[/\r\n]", board) if (row := "".join(line.split()))]
        if not rows or len(rows) > MAX_SIDE or len(rows[0]) > MAX_SIDE:
            raise BadInput(
                msg("A board has 1 to %(most)s rows, of 1 to %(most)s cells each.", most=MAX_SIDE)
            )
        allowed = [_LETTERS[sign] for sign in (0, *variant.signs)]
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise BadInput(
                    nmsg(
                        "All rows of a board must have the same length, "
                        "but row 1 has %(num)s cell and row %(row)s has %(length)s.",
                        "All rows of a board must have the same length, "
                        "but row 1 has %(num)s cells and row %(row)s has %(length)s.",
                        len(rows[0]),
                        row=number,
                        length=len(row),
                    )
                )
            if strays := set(row).difference(allowed):
                raise BadInput(
                    msg(
                        "Row %(row)s of the board holds %(stray)s. "
                        "The %(variant)s variant allows only %(allowed)s.",
                        row=number,
                        stray=quote(min(strays)),
                        variant=variant.name,
                        allowed=_join_letters(allowed),
                    )
                )
        text = "".join(rows)
        if "." not in text:
            raise BadInput(msg("A board needs at least one safe cell, written “.”."))
        return cls(variant.grid(len(rows[0]), len(rows)), text)

    def __str__(self) -> str:
        width = self.grid.width
        return "/".join(
            self.text[start : start + width] for start in range(0, len(self.text), width)
        )

    @property
    def mines(self) -> Mines:
        return Mines(self.text.count("*"), self.text.count("-"))

    @cached_property
    def mined(self) -> set[Cell]:
        return {match.start() for match in re.finditer(r"[^.]", self.text)}

    @cached_property
    def beside_mines(self) -> set[Cell]:
        return self.grid.around(self.mined)

    def sign(self, cell: Cell) -> int:
        """Return 1 for a mine, -1 for a negative mine, and 0 for a safe cell."""
        return SIGNS[self.text[cell]]

    def number(self, cell: Cell) -> int | None:
        """Return the number that a safe cell shows.

        None is a blank, and 0 means that mines cancel.
        """
        text = self.text
        signs = [SIGNS[text[neighbour]] for neighbour in self.grid.neighbours[cell]]
        return sum(signs) if any(signs) else None

    @property
    def bbbv(self) -> int:
        """Return the layout's 3BV, which is the fewest reveals that clear it."""
        return len(self.bbbv_units)

    def bbbv_cleared(self, is_open: Callable[[Cell], bool]) -> int:
        return sum(all(map(is_open, task)) for task in self.bbbv_units)

    @cached_property
    def bbbv_units(self) -> list[list[Cell]]:
        """Return the groups of cells that each take one reveal.

        A group is either a connected area of blanks, or one number that touches no blank.
        """
        return [[cell] for cell in self._lone_numbers] + self.openings

    @cached_property
    def openings(self) -> list[list[Cell]]:
        """Return the connected areas of blanks."""
        return list(_connected_groups(self._blanks, self.grid))

    @property
    def islands(self) -> list[list[Cell]]:
        """Return the connected groups of the numbers that no opening reveals."""
        return list(_connected_groups(self._lone_numbers, self.grid))

    @cached_property
    def _blanks(self) -> set[Cell]:
        return set(range(self.grid.size)) - self.mined - self.beside_mines

    @cached_property
    def _lone_numbers(self) -> set[Cell]:
        blanks, neighbours = self._blanks, self.grid.neighbours
        return {c for c in self.beside_mines - self.mined if blanks.isdisjoint(neighbours[c])}


def _join_letters(letters: list[str]) -> object:
    first, *rest = letters
    if not rest:
        return quote(first)
    return msg("%(letter)s and %(rest)s", letter=quote(first), rest=_join_letters(rest))


def _connected_groups(cells: set[Cell], grid: Grid) -> Iterator[list[Cell]]:
    left = set(cells)
    while left:
        wave = {left.pop()}
        group: list[Cell] = []
        while wave:
            group += wave
            wave = grid.around(wave) & left
            left -= wave
        yield group
