"""Drawing a walk: its marks as notes on cells, and its letters as buttons."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from flask import get_template_attribute
from markupsafe import Markup, escape

from game.grid import Cell, Grid
from game.messages import Listing, Message, Series
from game.solver.cell_letters import Letter
from game.solver.proof_steps import Marking, Walk
from web.i18n import say
from web.rendering import cell_labels
from web.rendering.cells import Note


def walk_notes(walk: Walk, step: int = 0) -> dict[Cell, Note]:
    """For the board that a walk stands beside."""
    return {
        cell: Note(hint=mark or "", label=label, sign=sign)
        for cell, (mark, label, sign) in walk.marks_at(step).items()
    }


def lettered(text: object, grid: Grid) -> Markup:
    """In the reader's language, with a button for each `Letter`."""
    draw = get_template_attribute("shared/_proof_steps.html", "letter")
    drawn: list[str] = []

    def gap(letter: Letter) -> str:
        drawn.append(draw(letter.label, _id(letter.cell, grid), say(letter.place)))
        return f"\0{len(drawn) - 1}\0"

    words = str(escape(say(_spelled(text, gap))))
    return Markup(re.sub("\0(\\d+)\0", lambda found: drawn[int(found[1])], words))


def marks_json(marks: Mapping[Cell, Marking], grid: Grid) -> str:
    """Return the mark, letter, sign and spoken remark of each cell, for `proof-steps.js`."""
    cells = {
        _id(cell, grid): [mark or "", label, sign, say(cell_labels.marked("", mark, label, sign))]
        for cell, (mark, label, sign) in marks.items()
    }
    return json.dumps(cells, ensure_ascii=False, separators=(",", ":"))


def _id(cell: Cell, grid: Grid) -> str:
    return "c-{}-{}".format(*grid.xy(cell))


def _spelled(value: object, spell: Callable[[Letter], str]) -> object:
    match value:
        case Letter():
            return spell(value)
        case Message():
            return replace(value, values={k: _spelled(v, spell) for k, v in value.values.items()})
        case Listing() | Series():
            return replace(value, items=[_spelled(item, spell) for item in value.items])
    return value
