"""Asks the solver for a hint or for each cell's odds, and draws the answer on the board."""

from functools import partial

from flask import render_template

from game.errors import NotAllowed
from game.messages import msg
from game.solver.hints import Hint, find_hint
from game.solver.proof_steps import explain
from game.sources import Unranked
from game.view import State
from models import GameRecord, db
from web.htmx import is_htmx
from web.play.apply_moves import GameUpdate
from web.play.render_game import render_game, render_update
from web.queries.games import edit_own_game, get_own_game
from web.rendering.odds import add_odds, explain_odds
from web.rendering.proof_steps import step_notes
from web.solver_pool import run_in_pool

SECONDS = 1.5


def give_hint(game_id: str, *, with_odds: bool) -> tuple[GameRecord, Hint]:
    """Return the game as it was when asked, and a hint for it. The game becomes unranked."""
    record = _check_hint_allowed(get_own_game(game_id))
    db.session.expunge(record)  # Detach this copy, so it keeps the position that the hint is for.
    found = run_in_pool(partial(find_hint, record.load().view(), with_odds), SECONDS)
    if not record.unranked:  # This comes last, so a hint that fails leaves the game ranked.
        with edit_own_game(game_id) as current:
            _check_hint_allowed(current).unrank(Unranked.HINTED)
        record.unrank(Unranked.HINTED)
    return record, found


def render_hint(record: GameRecord, found: Hint, since: int | None) -> str:
    steps = explain(found.advice, record.settings.grid)
    notes = step_notes(steps)
    legend = explain_odds(found.odds) if found.odds else []
    words = {"hint_steps": steps, "odds_legend": legend}
    if found.odds:
        notes |= add_odds(notes, found.odds)
    if not is_htmx():
        return render_game(record, None, notes=notes, **words)
    view, is_stale = record.load().view(), since not in (None, record.moves)
    text = render_template("play/_hint.html", is_update=True, view=view, **words)
    return text + render_update(GameUpdate(record, view, [], is_stale), notes)


def _check_hint_allowed(record: GameRecord) -> GameRecord:
    if not record.source.rules.may_hint:
        raise NotAllowed(msg("This kind of game has no hints."))
    if record.state is not State.PLAYING:
        raise NotAllowed(
            msg("Hints are for a game in play: after its first reveal, and not paused.")
        )
    return record
