"""The letters, mines and odds that a lesson draws on its board when it shows no proof."""

from game.lessons.check_move import Attempt, Feedback, FeedbackKind
from game.lessons.lesson import Goal
from game.symbols import FLAG_SIGNS
from web.rendering.cells import CellNote, CellNotes


def build_lesson_notes(attempt: Attempt, verdict: Feedback | None) -> CellNotes:
    exercise, game = attempt.exercise, attempt.game
    if verdict and (layout := verdict.layout):
        signs = {1: "+", -1: "-"} if game.mines.negative else {}
        notes = {
            cell: CellNote(hint="if-mine", sign=signs.get(layout.sign(cell), ""))
            for cell in layout.mined
            if game.cells[cell] not in FLAG_SIGNS
        }
        return notes | {verdict.cell: notes.get(verdict.cell, CellNote())._replace(label="A")}
    is_solved = verdict is not None and verdict.kind is FeedbackKind.SOLVED
    if verdict and verdict.odds:
        shown = verdict.odds if is_solved else {verdict.cell: verdict.odds[verdict.cell]}
        notes = {cell: CellNote(odds=p, percent=f"{100 * p:.0f}") for cell, p in shown.items()}
        labels = exercise.labels or {verdict.cell: "A"}
        labels = {cell: label for cell, label in labels.items() if cell in notes}
        return notes | {cell: notes[cell]._replace(label=label) for cell, label in labels.items()}
    if not is_solved and exercise.goal is not Goal.FOLLOW:
        return {}  # The letters would give the answer away.
    # An open cell's letter sits on a corner that four cells share, so the cell is framed too.
    is_given = exercise.game().is_open
    return {
        cell: CellNote(hint="reason" if is_given(cell) else "", label=label)
        for cell, label in exercise.labels.items()
    }
