"""The high-score page."""

from flask import Blueprint, request

from web.core.clock import now
from web.core.fields import choice
from web.core.http.game_settings import read_preset, settings_fields
from web.core.http.htmx import page_or_fragment
from web.core.http.identity import player_id
from web.scores.periods import ALL_TIME, PERIODS, period_keys
from web.scores.records import records
from web.scores.saving import ranking_of
from web.scores.tables import Table
from web.store.players import current_name

FILTERS = {"level", "variant", "no_guess", "period"}

blueprint = Blueprint("scores", __name__)


@blueprint.get("/scores")
def show() -> str:
    settings = read_preset(request.args)
    period = choice(request.args, "period", {name: name for name in PERIODS}, ALL_TIME)
    table = Table(ranking_of(settings), period_keys(now())[period])
    return page_or_fragment(
        "scores/page.html",
        "scores/_results.html",
        settings=settings,
        fields=settings_fields(settings),
        period=period,
        periods=PERIODS,
        rows=table.rows(player_id(), current_name()),
        programs=table.programs(player_id()),
        records=records(player_id()) if FILTERS.isdisjoint(request.args) else [],
    )
