"""The statistics page."""

import math

from flask import Blueprint, abort, request

from game.view import State
from web.core.fields import optional_number
from web.core.http.htmx import page_or_fragment
from web.core.http.identity import player_id
from web.core.render.languages import _
from web.stats.summaries import counted_games, summaries
from web.store.facts import GameFacts
from web.store.game_rows import newest
from web.store.games import latest_game

GAMES_A_PAGE = 20

blueprint = Blueprint("stats", __name__)


@blueprint.get("/stats")
def show() -> str:
    page = optional_number(request.args, "page", range(1, 10**6)) or 1
    latest = latest_game()
    latest_id = latest.id if latest else None
    counted, found = counted_games(player_id()), summaries(player_id(), latest_id)
    total = sum(summary.games for _, summary in found)
    if latest and latest.source.rules.counts_in_statistics:
        total += latest.state in (State.PLAYING, State.PAUSED)  # Listed, and not yet counted.
    pages = max(1, math.ceil(total / GAMES_A_PAGE))
    if page > pages:
        abort(404, _("Your history ends with page %(page)s.", page=pages))
    history = newest(*counted, limit=GAMES_A_PAGE, skip=(page - 1) * GAMES_A_PAGE)
    return page_or_fragment(
        "stats/page.html",
        "stats/_history.html",
        summaries=found,
        history=[GameFacts.of(record) for record in history],
        page=page,
        pages=pages,
        latest_id=latest_id,
    )
