"""Drawing many cells quickly.

The `cell` macro is the one place that says what a cell's markup is. Calling it for every cell took
most of a cascade's time, so it is called once for each look, with blanks left for the position.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import TypeAlias

from flask import get_template_attribute
from markupsafe import Markup

from game.grid import MAX_SIDE, Cell
from game.symbols import LOOKS
from game.view import View

Notes: TypeAlias = Mapping[Cell, Mapping[str, str]]
"""For some cells, further arguments to the macro."""

_NUMERALS = [str(number) for number in range(MAX_SIDE + 1)]


def draw_cells(
    view: View,
    cells: Iterable[Cell],
    notes: Notes | None = None,
    *,
    oob: bool = False,
    playable: bool = True,
) -> Markup:
    symbols, width, start = view.symbols, view.grid.width, view.start
    drawn = []
    for cell in cells:
        if notes and cell in notes:
            stencil = _draw(symbols[cell], cell == start, oob, playable, **notes[cell])
        else:
            stencil = _stencil(symbols[cell], cell == start, oob, playable)
        y, x = divmod(cell, width)
        drawn.append(stencil.format(_NUMERALS[x], _NUMERALS[y], _NUMERALS[y + 1], _NUMERALS[x + 1]))
    return Markup("".join(drawn))


def _draw(symbol: int, is_start: bool, oob: bool, playable: bool, **notes: str) -> str:
    macro = get_template_attribute("game/_cell.html", "cell")
    position = ("{0}", "{1}", "{2}", "{3}")
    return str(macro(LOOKS[symbol], *position, is_start, oob, playable, **notes))


_stencil = cache(_draw)
