"""Watching a finished game, and asking what the solver thinks of it."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from game.errors import NotAllowed
from game.replay import Replay
from game.view import State
from models import GameRecord, JudgedMove, db
from web.core.fields import optional_number
from web.core.http.htmx import is_htmx, page_or_fragment, see_other
from web.replay.reviews import Review, judge
from web.replay.timelines import replay_of, symbols_in, timeline
from web.store.games import is_public, recording_of, visible_game

blueprint = Blueprint("replay", __name__, url_prefix="/games/<game_id>")
blueprint.add_app_template_global(timeline)
blueprint.add_app_template_global(symbols_in)


@blueprint.get("/replay")
def show(game_id: str) -> str:
    record = visible_game(game_id)
    recording = recording_of(record)
    move = optional_number(request.args, "move", range(record.moves + 1))
    replay = replay_of(recording, record.moves, record.moves if move is None else move)
    return page_or_fragment("replay/page.html", "replay/_player.html", **_context(record, replay))


@blueprint.post("/review")
def review(game_id: str) -> ResponseReturnValue:
    record = visible_game(game_id)
    recording = recording_of(record)
    replay = replay_of(recording, record.moves, record.moves)
    if missing := Review.so_far(game_id, replay).missing:
        judge(game_id, recording, missing)
    context = _context(record, replay)
    html = page_or_fragment("replay/page.html", "replay/_review.html", **context)
    return html, 202 if context["review"].missing else 200


@blueprint.post("/verdict")
def verdict(game_id: str) -> ResponseReturnValue:
    """The last move's alone, which a page asks for once it has shown a loss."""
    record = visible_game(game_id)
    if record.state is not State.LOST:
        raise NotAllowed("Only a lost game has a losing move to judge.")
    recording, key = recording_of(record), (game_id, record.moves)
    if db.session.get(JudgedMove, key) is None:
        judge(game_id, recording, {record.moves})
    if not is_htmx():
        return see_other(url_for(".show", game_id=game_id, move=record.moves - 1))
    judged, last = db.session.get_one(JudgedMove, key), recording.last_move()
    return render_template("replay/_verdict.html", judged=judged, was_chord=last.action == "chord")


def _context(record: GameRecord, replay: Replay) -> dict[str, Any]:
    review = Review.so_far(record.id, replay)
    return {"record": record, "replay": replay, "review": review, "is_public": is_public(record)}
