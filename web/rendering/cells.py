"""Renders a board's cells quickly.

The `cell` macro alone defines a cell's markup, but calling it for each cell is too slow for a large
cascade. So it is called once for each symbol and language, with gaps where the position goes.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from flask import get_template_attribute
from markupsafe import Markup, escape

from game.grid import MAX_SIDE, Cell
from game.messages import Language, Message
from game.symbols import LOOKS
from game.view import View
from web.i18n import get_language, translate
from web.rendering import cell_labels

_GAP = "\0"
_NUMERALS = [str(number) for number in range(MAX_SIDE + 1)]


class CellNote(NamedTuple):
    """What is drawn on a cell besides its symbol: the start marker, a hint or its odds."""

    is_start: bool = False
    hint: str = ""
    odds: float | None = None
    is_estimate: bool = False
    percent: str = ""
    """This is the text that shows the odds on the cell, or is empty if none is printed."""
    label: str = ""
    """A hint, a review or a lesson refers to the cell by this letter."""
    sign: str = ""
    """In a variant with negative mines, a hinted mine has the sign "+", "-" or "±"."""


CellNotes: TypeAlias = Mapping[Cell, CellNote]
_PLAIN = CellNote()


def draw_cells(
    view: View, cells: Iterable[Cell], notes: CellNotes | None = None, *, oob: bool = False
) -> Markup:
    symbols, width, notes = view.symbols, view.grid.width, _with_start(view, notes or {})
    drawn: list[str] = []
    language = get_language()
    # Consecutive cells mostly share a row and a symbol, so each is looked up only when it changes.
    last_y, last_symbol, last_note = -1, -1, _PLAIN
    for cell in cells:
        y, x = divmod(cell, width)
        symbol, note = symbols[cell], notes.get(cell, _PLAIN)
        if y != last_y:
            last_y, places = y, _places(language, y)
        if symbol != last_symbol or note is not last_note:
            last_symbol, last_note = symbol, note
            a, b, c, d = _split_markup(language, symbol, note, oob)
        drawn += a, _NUMERALS[x], b, _NUMERALS[y], c, places[x], d
    return Markup("".join(drawn))


def draw_bare_cells(view: View, cells: Iterable[Cell]) -> Markup:
    """Render cells with an id, a state and a number, but no role or label for screen readers."""
    draw = get_template_attribute("play/_cell.html", "bare_cell")
    return Markup().join(draw(view[c], c == view.start, *view.grid.xy(c)) for c in cells)


def draw_picture_cells(view: View, cells: Iterable[Cell], notes: CellNotes | None = None) -> Markup:
    """Render cells with no id or role, for a board that can't be played."""
    notes = _with_start(view, notes or {})
    return Markup("".join(_draw(view.symbols[cell], notes.get(cell, _PLAIN)) for cell in cells))


def draw_sample_cells(symbols: Iterable[int]) -> Markup:
    """Render one cell for each symbol. The replay's script copies them to draw its board."""
    model = Markup('<div data-symbol="{}" data-words="{}">{}</div>')
    return Markup().join(
        model.format(s, translate(LOOKS[s].name), Markup(_draw(s, _PLAIN))) for s in symbols
    )


def clear_cache() -> None:
    """Forget the cached markup, so that an edit to the `cell` macro shows in debug mode."""
    _split_markup.cache_clear()
    _draw.cache_clear()


def _with_start(view: View, notes: CellNotes) -> CellNotes:
    if view.start is None:
        return notes
    return {**notes, view.start: notes.get(view.start, _PLAIN)._replace(is_start=True)}


@lru_cache(maxsize=2048)
def _split_markup(language: Language, symbol: int, note: CellNote, oob: bool) -> list[str]:
    label = language.translate(_name(symbol, note))
    return _draw(symbol, note, (_GAP, _GAP, label), oob).split(_GAP)


def _name(symbol: int, note: CellNote) -> Message:
    name = cell_labels.basic(LOOKS[symbol].name, _GAP)
    if note.is_start:
        name = cell_labels.with_start(name)
    if note.hint or note.label:
        name = cell_labels.with_mark(name, note.hint, note.label, note.sign)
    if note.percent:
        name = cell_labels.with_risk(name, note.percent, is_estimate=note.is_estimate)
    return name


@lru_cache(maxsize=4 * MAX_SIDE)
def _places(language: Language, y: int) -> list[str]:
    """Return the position of each cell in a row, in words such as "row 2, column 5"."""
    place = str(escape(language.translate(cell_labels.position(y + 1, _GAP))))
    return [place.replace(_GAP, column) for column in _NUMERALS[1:]]


@lru_cache(maxsize=256)
def _draw(symbol: int, note: CellNote, position: tuple[str, ...] = (), oob: bool = False) -> str:
    macro = get_template_attribute("play/_cell.html", "cell")
    return str(macro(LOOKS[symbol], note, position, oob))
