"""Reads and writes a position as text, which is also the format of JSMinesweeper's .mine files."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from game.errors import BadInput, quote
from game.grid import MAX_SIDE
from game.messages import msg
from game.symbols import BLANK, COVERED, FLAG, NEGATIVE_FLAG, NUMBERS
from game.variants import Mines, Variant
from game.view import State, View

MAX_MINES = MAX_SIDE**2
_LETTERS = {
    COVERED: "H",
    FLAG: "F",
    NEGATIVE_FLAG: "N",
    BLANK: ".",
    **{NUMBERS[number]: str(number) for number in range(-8, 9)},
}
_SYMBOLS = {"?": COVERED} | {
    written: symbol for symbol, letter in _LETTERS.items() for written in (letter, letter.lower())
}
_HEADER = re.compile(r"(\d{1,9})[xX×*](\d{1,9})[xX×*](\d{1,9})")


@dataclass(frozen=True)
class PositionText:
    """Holds a position's rows, each as a list of cells such as `H` or `-2`."""

    rows: list[list[str]]
    mines: int | None = None
    """This is the total that the first line gives, if there is such a line."""

    @classmethod
    def parse(cls, text: str) -> "PositionText":
        lines = list(_clean_lines(text))
        header = _HEADER.fullmatch(lines[0]) if lines else None
        rows = [_split_cells(line) for line in lines[bool(header) :][: MAX_SIDE + 2]]
        if not header:
            _check_rows(rows, len(rows[0]) if rows else 0)
            return cls(rows)
        width, height, mines = map(int, header.groups())
        if lines[-1].startswith("Gamecreatedby"):
            rows.pop()  # Minesweeper Explorer signs its files on a last line.
        _check_rows(rows, width)
        if len(rows) != height:
            raise BadInput(
                msg(
                    "The first line gives a height of %(height)s, but the number of rows is "
                    "%(rows)s.",
                    height=height,
                    rows=len(rows),
                )
            )
        return cls(rows, mines)

    @classmethod
    def from_view(cls, view: View) -> "PositionText":
        """Return the text of a game in play. A question mark becomes a covered cell."""
        cells, width = [_LETTERS.get(symbol, "H") for symbol in view.symbols], view.grid.width
        return cls([cells[at : at + width] for at in range(0, len(cells), width)], view.mines.total)

    def to_view(self, variant: Variant, mines: Mines) -> View:
        for number, row in enumerate(self.rows, 1):
            signed = next((cell for cell in row if cell[0] in "-Nn"), None)
            if signed and not variant.has_negative_mines:
                raise BadInput(
                    msg(
                        "Row %(row)s has %(text)s, which needs a variant with negative mines.",
                        row=number,
                        text=quote(signed),
                    )
                )
        meanings = _SYMBOLS if mines.negative else _SYMBOLS | {"0": BLANK}
        symbols = bytes(meanings[cell] for row in self.rows for cell in row)
        flags_left = Mines(
            mines.positive - symbols.count(FLAG), mines.negative - symbols.count(NEGATIVE_FLAG)
        )
        grid = variant.grid(len(self.rows[0]), len(self.rows))
        return View(grid, State.PLAYING, symbols, mines, flags_left)

    def join_rows(self, between: str) -> str:
        return between.join(map("".join, self.rows))


def write_mine_file(view: View) -> str:
    """Return the position with its first line. A blank is 0 where it can be, as others read it."""
    rows = PositionText.from_view(view).join_rows("\n")
    header = f"{view.grid.width}x{view.grid.height}x{view.mines.total}"
    return f"{header}\n{rows if view.mines.negative else rows.replace('.', '0')}\n"


def _clean_lines(text: str) -> Iterator[str]:
    """Yield the lines that hold anything, without what an editor or a chat may have added."""
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text))
    for line in re.sub('```(?:csv|text|txt)|[`"]', "", text).replace("/", "\n").splitlines():
        visible = (c for c in line if not (c.isspace() or unicodedata.category(c) == "Cf"))
        if cleaned := "".join(visible).rstrip(",;"):
            yield cleaned


def _split_cells(line: str) -> list[str]:
    """Split a row. One from a spreadsheet has a comma or a semicolon between its cells."""
    fields = re.split("[,;]", line)
    return [field or "," for field in fields] if fields[1:] else re.findall(r"-\d|.", line)


def _check_rows(rows: list[list[str]], width: int) -> None:
    if not rows:
        raise BadInput(msg("The position has no rows."))
    for number, row in enumerate(rows, 1):
        if unknown := next((cell for cell in row if cell not in _SYMBOLS), None):
            raise BadInput(
                msg(
                    "Row %(row)s has %(text)s. A cell is ? or H if it is covered, F or N for a "
                    "flag, a number from -8 to 8, or a full stop for a blank.",
                    row=number,
                    text=quote(unknown),
                )
            )
    if max(len(rows), *map(len, rows)) > MAX_SIDE:
        raise BadInput(msg("A position can have at most %(most)s rows and columns.", most=MAX_SIDE))
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise BadInput(
                msg(
                    "The position is %(width)s cells wide, but row %(row)s has %(cells)s.",
                    width=width,
                    row=number,
                    cells=len(row),
                )
            )
