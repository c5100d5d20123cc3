from flask import Blueprint, request

from game.rankings import level_ranking
from web.clock import now
from web.form_fields import read_choice
from web.htmx import page_or_fragment
from web.identity import player_id
from web.level_fields import read_preset, settings_to_fields
from web.queries.players import current_name
from web.scores.leaderboard import Leaderboard
from web.scores.level_records import load_level_records
from web.scores.periods import ALL_TIME, PERIODS, period_keys

FILTERS = {"level", "variant", "no_guess", "period"}

blueprint = Blueprint("scores", __name__)


@blueprint.get("/scores")
def show() -> str:
    settings = read_preset(request.args)
    period = read_choice(request.args, "period", {name: name for name in PERIODS}, ALL_TIME)
    table = Leaderboard(level_ranking(settings), period_keys(now())[period])
    return page_or_fragment(
        "scores/page.html",
        "scores/_results.html",
        settings=settings,
        fields=settings_to_fields(settings),
        period=period,
        periods=PERIODS,
        rows=table.rows(player_id(), current_name()),
        programs=table.programs(player_id()),
        records=load_level_records(player_id()) if FILTERS.isdisjoint(request.args) else [],
    )
