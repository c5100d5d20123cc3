"""Puts each cell's chance of a mine on the board, and words the legend."""

from game.grid import Cell
from game.messages import Message, msg
from game.solver.guess_sentences import round_risk
from game.solver.hints import Odds
from web.rendering.cells import CellNote, CellNotes


def add_odds(marked: CellNotes, odds: Odds) -> dict[Cell, CellNote]:
    notes = {}
    for cell, chance in odds.chances.items():
        is_printed = cell not in odds.interior or chance in (0, 1) or cell in marked
        percent = f"{100 * round_risk(chance).share:.0f}" if is_printed else ""
        note, is_estimate = marked.get(cell, CellNote()), cell in odds.estimates
        notes[cell] = note._replace(odds=chance, is_estimate=is_estimate, percent=percent)
    return notes


def explain_odds(odds: Odds) -> list[Message]:
    if odds.estimates:
        key = msg("Chances of a mine, in percent; ~ marks an estimate.")
    else:
        key = msg("Chances of a mine, in percent.")
    if not odds.interior:
        return [key]
    cell = min(odds.interior)
    chance = round_risk(odds.chances[cell])
    if cell in odds.estimates:
        rest = msg("Each cell that no number counts has a risk of about %(risk)s.", risk=chance)
    else:
        rest = msg("Each cell that no number counts has a risk of %(risk)s.", risk=chance)
    return [key, rest]
