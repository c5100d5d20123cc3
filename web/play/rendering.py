"""A game as a whole page, and a turn as the few swaps that bring a page up to date."""

from urllib.parse import urlencode

from flask import render_template

from game.symbols import FLAG_SIGNS
from game.view import State
from models import GameRecord, Unranked
from web.clock import now
from web.fields import Fields
from web.htmx import page_or_fragment
from web.play import records
from web.play.announcements import announce
from web.play.results import result_of
from web.play.starting import next_game_fields
from web.play.turns import Turn

MAX_SINGLE_CELLS = 8
"""htmx pays for each swap, so more cells than this are sent as their rows."""


def render_game(record: GameRecord, next_game: Fields | None = None) -> str:
    """`record` may be unsaved: then the page starts the game with its first move.

    `next_game` holds the fields that the page starts a game with, if not the usual ones.
    """
    is_given = record.unranked is Unranked.GIVEN
    return page_or_fragment(
        "game/page.html",
        "game/_stage.html",
        record=record,
        view=record.load().view(),
        ms=record.elapsed_ms(now()),
        result=result_of(record),
        chosen=records.last_settings() if is_given else record.settings,
        next_game=urlencode(next_game or next_game_fields(record)),
    )


def render_turn(turn: Turn) -> str:
    view, grid = turn.view, turn.view.grid
    cells = {cell for outcome in turn.outcomes for cell in (outcome.cell, *outcome.changed)}
    rows: set[int] = set()
    if turn.is_stale or view.state is State.LOST:
        cells, rows = set(), set(range(grid.height))
    elif view.state is State.WON:
        cells.update(cell for cell, symbol in enumerate(view.symbols) if symbol in FLAG_SIGNS)
    if len(cells) > MAX_SINGLE_CELLS:
        cells, rows = set(), {cell // grid.width for cell in cells}
    return render_template(
        "game/_turn.html",
        record=turn.record,
        view=view,
        ms=turn.record.elapsed_ms(now()),
        cells=sorted(cells),
        rows=sorted(rows),
        result=result_of(turn.record),
        announcement=announce(turn.outcomes, view) or turn.news,
    )
