"""What the analysis board draws on its cells, and the text that explains those marks."""

from game.grid import Cell
from game.messages import AndList, Message, Sentences, msg, nmsg
from game.solver.cell_letters import CellLetters
from game.solver.conflicts import Conflict
from game.solver.position_report import Report
from game.solver.proof_steps import CellMark, Explanation, MarkedText, explain, mark_facts
from game.solver.sentences import MAX_LETTERS
from game.view import View
from web.rendering.cells import CellNote, CellNotes
from web.rendering.odds import add_odds
from web.rendering.proof_steps import step_notes


def explain_result(found: Report | Conflict, view: View) -> Explanation | None:
    if isinstance(found, Report):
        advice = found.proof or found.guess
        return advice and explain(advice, view.grid)
    letters = CellLetters(view.grid)
    text = _name_numbers(found, letters) if found.numbers else _count_mines(found, view)
    labels = letters.take()
    marks = {cell: CellMark("reason", labels.get(cell, "")) for cell in found.numbers}
    return Explanation(MarkedText(Sentences([text]), marks))


def build_notes(
    found: Report | Conflict, view: View, explanation: Explanation | None, chosen: Cell | None
) -> CellNotes:
    explained = step_notes(explanation) if explanation else {}
    if isinstance(found, Conflict):
        return explained
    if found.proof:  # Other marks would be taken for a part of the proof, so the odds stay unseen.
        with_odds = add_odds(explained, found.odds)
        return explained | {cell: note._replace(percent="") for cell, note in with_odds.items()}
    marks = mark_facts(found.decided, bool(view.mines.negative)).items()
    notes: dict[Cell, CellNote] = {c: CellNote(hint=m.mark or "", sign=m.sign) for c, m in marks}
    if chosen in found.odds.chances:
        notes[chosen] = CellNote(hint="reason")
    notes = add_odds(notes | explained, found.odds)
    # The text gives the odds of the cells that it names, which leaves their room to the letter.
    return notes | {cell: notes[cell]._replace(percent="") for cell in explained}


def _name_numbers(conflict: Conflict, letters: CellLetters) -> Message:
    if len(conflict.numbers) > MAX_LETTERS:
        return msg("The marked numbers can’t all be right, wherever the mines lie.")
    return nmsg(
        "The number at %(places)s can’t be right, wherever the mines lie.",
        "The cells at %(places)s can’t all be right, wherever the mines lie.",
        len(conflict.numbers),
        places=AndList([letters.name(cell) for cell in conflict.numbers]),
    )


def _count_mines(conflict: Conflict, view: View) -> Message:
    total, fitting = view.mines.total, conflict.fitting_mines
    if fitting and total < fitting[0]:
        return msg(
            "The mines don’t add up: the numbers need at least %(least)s, and the total is "
            "%(total)s.",
            least=fitting[0],
            total=total,
        )
    if fitting and total > fitting[-1]:
        return msg(
            "The mines don’t add up: at most %(most)s can fit, and the total is %(total)s.",
            most=fitting[-1],
            total=total,
        )
    if view.mines.negative:
        return msg(
            "The mines don’t add up: no way of placing %(positive)s positive and %(negative)s "
            "negative fits the numbers.",
            **view.mines._asdict(),
        )
    return msg(
        "The mines don’t add up: no way of placing exactly %(total)s fits the numbers.", total=total
    )
