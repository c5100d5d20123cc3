from flask import Blueprint, abort, render_template, request
from sqlalchemy import select

from game.rankings import level_ranking
from models import Score, db
from web.clock import now
from web.form_fields import read_choice
from web.htmx import page_or_fragment
from web.i18n import _
from web.identity import player_id
from web.level_fields import read_preset, settings_to_fields
from web.queries.games import find_game
from web.queries.players import current_name
from web.scores.leaderboard import Leaderboard
from web.scores.level_records import load_level_records
from web.scores.measures import MEASURES, TIME
from web.scores.periods import ALL_TIME, PERIODS, period_keys
from web.scores.player_bests import load_bests

FILTERS = {"level", "variant", "no_guess", "period", "by"}

blueprint = Blueprint("scores", __name__)
blueprint.add_app_template_global(settings_to_fields)


@blueprint.get("/scores")
def show() -> str:
    settings = read_preset(request.args)
    period = read_choice(request.args, "period", {name: name for name in PERIODS}, ALL_TIME)
    measure = read_choice(request.args, "by", MEASURES, TIME.name)
    table = Leaderboard(level_ranking(settings), period_keys(now())[period], measure)
    return page_or_fragment(
        "scores/page.html",
        "scores/_results.html",
        settings=settings,
        fields=settings_to_fields(settings),
        period=period,
        periods=PERIODS,
        measure=measure,
        measures=MEASURES.values(),
        rows=table.rows(player_id(), current_name()),
        programs=table.programs(player_id()),
        records=load_level_records(player_id()) if FILTERS.isdisjoint(request.args) else [],
    )


@blueprint.get("/scores/bests")
def show_own_bests() -> str:
    bests = load_bests(player_id(), current_name(), is_own=True)
    return render_template("scores/bests.html", name=current_name(), bests=bests, periods=PERIODS)


@blueprint.get("/scores/bests/<game_id>")
def show_bests(game_id: str) -> str:
    """Show the bests under the name on this win. Nothing may tie anonymous wins to each other."""
    shown = select(Score).filter_by(hidden_by=None).where(Score.name.is_not(None))
    score = find_game(game_id) and db.session.scalar(shown.filter_by(game_id=game_id))
    is_own = bool(score and score.player_id == player_id())
    if not (score and (bests := load_bests(score.player_id, score.name, is_own=is_own))):
        abort(404, _("That name is in no table of high scores now."))
    return render_template("scores/bests.html", name=score.name, bests=bests, periods=PERIODS)
