"""Giving a hint or the odds, and marking them on the board."""

from functools import lru_cache, partial

from flask import render_template

from game.errors import NotAllowed
from game.grid import Cell
from game.solver.hints import Hint, Odds, hint
from game.solver.wording import percent
from game.view import State
from models import GameRecord, Unranked
from web.core.http.htmx import is_htmx
from web.core.render.cells import Note, Notes
from web.core.workers.pool import run_in_pool
from web.play.rendering import render_game, render_turn
from web.play.turns import Turn
from web.store.games import changing, own_game

SECONDS = 1.5


def give_hint(game_id: str, *, with_odds: bool) -> tuple[GameRecord, Hint]:
    """A hint, and the game as it stood when the hint was asked for."""
    record = _in_play(own_game(game_id))
    found = run_in_pool(partial(hint, record.load().view(), with_odds), SECONDS)
    if not record.unranked:  # Only now, so that a hint that never came costs nothing.
        with changing(game_id) as current:
            _in_play(current).unrank(Unranked.HINTED)
        record.unrank(Unranked.HINTED)
    return record, found


def render_hint(record: GameRecord, found: Hint, since: int | None) -> str:
    notes, words = _notes(found), {"sentence": found.sentence, "on_odds": _on_odds(found.odds)}
    if not is_htmx():
        return render_game(record, None, notes=notes, **words)
    turn = Turn(record, record.load().view(), [], is_stale=since not in (None, record.moves))
    is_wide = record.width > max(16, record.height)
    said = render_template("play/_hint.html", is_turn=True, is_wide=is_wide, **words)
    return said + render_turn(turn, notes)


def _notes(found: Hint) -> Notes:
    notes: dict[Cell, Note] = {}
    if odds := found.odds:
        for cell, chance in odds.chances.items():
            is_printed = cell not in odds.beyond or chance in (0, 1) or cell in found.marks
            notes[cell] = _odds_note(chance, cell in odds.estimates, is_printed)
    for cell, mark in found.marks.items():
        notes[cell] = notes.get(cell, Note())._replace(hint=mark)
    return notes


@lru_cache(maxsize=64)  # On a large board, thousands of cells have the same.
def _odds_note(chance: float, is_estimate: bool, is_printed: bool) -> Note:
    printed = percent(chance).removesuffix("%") if is_printed else ""
    return Note(odds=chance, is_estimate=is_estimate, percent=printed)


def _in_play(record: GameRecord) -> GameRecord:
    if not record.source.rules.may_hint:
        raise NotAllowed("This kind of game has no hints.")
    if record.state is not State.PLAYING:
        raise NotAllowed("Hints are for a game in play: after its first reveal, and not paused.")
    return record


def _on_odds(odds: Odds | None) -> str:
    if odds is None:
        return ""
    words = "Chances of a mine, in percent" + ("; ~ marks an estimate." if odds.estimates else ".")
    if not odds.beyond:
        return words
    cell = min(odds.beyond)
    risk = "about " * (cell in odds.estimates) + percent(odds.chances[cell])
    return f"{words} Each cell that no number counts has a risk of {risk}."
