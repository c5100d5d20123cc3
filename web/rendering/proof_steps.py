"""Shows the steps of a solver's proof: as marks on cells, and as text with buttons for letters."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from flask import get_template_attribute
from markupsafe import Markup, escape

from game.grid import Cell, Grid
from game.messages import AndList, Message, Sentences
from game.solver.cell_letters import Letter
from game.solver.proof_steps import CellMark, Explanation
from web.i18n import translate
from web.rendering import cell_labels
from web.rendering.cells import CellNote, CellNotes


def step_notes(explanation: Explanation, step: int = 0) -> dict[Cell, CellNote]:
    return {
        cell: CellNote(hint=mark or "", label=label, sign=sign)
        for cell, (mark, label, sign) in explanation.marks_at(step).items()
    }


def link_letters(text: object, grid: Grid) -> Markup:
    """Translate a text, and turn each letter that names a cell into a button."""
    draw = get_template_attribute("shared/_proof_steps.html", "cell_letter")
    drawn: list[str] = []

    def gap(letter: Letter) -> str:
        drawn.append(draw(letter.label, _id(letter.cell, grid), translate(letter.place)))
        return f"\0{len(drawn) - 1}\0"

    words = str(escape(translate(_replace_letters(text, gap))))
    return Markup(re.sub("\0(\\d+)\0", lambda found: drawn[int(found[1])], words))


def link_labels(text: str, notes: CellNotes, grid: Grid) -> Markup:
    """Turn each capital in a translated text that is a cell's label into a button."""
    letters = {
        note.label: Letter(note.label, cell, grid.describe_cell(cell))
        for cell, note in notes.items()
        if note.label
    }
    parts = [letters.get(part, part) for part in re.split(r"\b([A-Z])\b", text)]
    return link_letters(Sentences(parts, between=""), grid)


def marks_json(marks: Mapping[Cell, CellMark], grid: Grid) -> str:
    """Return the mark, letter, sign and spoken remark of each cell, for `proof-steps.js`."""
    cells = {}
    for cell, (mark, label, sign) in marks.items():
        remark = translate(cell_labels.with_mark("", mark, label, sign))
        cells[_id(cell, grid)] = [mark or "", label, sign, remark]
    return json.dumps(cells, ensure_ascii=False, separators=(",", ":"))


def _id(cell: Cell, grid: Grid) -> str:
    return "c-{}-{}".format(*grid.xy(cell))


def _replace_letters(value: object, spell: Callable[[Letter], str]) -> object:
    match value:
        case Letter():
            return spell(value)
        case Message():
            values = {name: _replace_letters(each, spell) for name, each in value.values.items()}
            return replace(value, values=values)
        case AndList() | Sentences():
            return replace(value, items=[_replace_letters(item, spell) for item in value.items])
    return value
