"""The statistics page."""

from flask import Blueprint, abort, request
from sqlalchemy import select

from game.view import State
from models import GameRecord, db
from web.core.fields import optional_number
from web.core.http.htmx import page_or_fragment
from web.core.http.identity import player_id
from web.stats.summaries import summaries
from web.store.games import latest_game

GAMES_A_PAGE = 20

blueprint = Blueprint("stats", __name__)


@blueprint.get("/stats")
def show() -> str:
    page = optional_number(request.args, "page", range(1, 10**6)) or 1
    latest = latest_game()
    started = select(GameRecord).where(
        GameRecord.player_id == player_id(), GameRecord.state != State.READY
    )
    newest_first = started.order_by(GameRecord.created_at.desc(), GameRecord.id)
    history = db.paginate(newest_first, page=page, per_page=GAMES_A_PAGE, error_out=False)
    if page > max(1, history.pages):
        abort(404, f"Your history ends with page {max(1, history.pages)}.")
    return page_or_fragment(
        "stats/page.html",
        "stats/_history.html",
        summaries=summaries(player_id(), latest.id if latest else None),
        history=history,
        latest=latest,
    )
