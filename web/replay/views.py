"""Watching a finished game, and asking what the solver thinks of it."""

from typing import Any

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from game.errors import NotAllowed
from game.messages import msg
from game.solver.losses import is_poor_guess
from game.view import State
from models import GameRecord, JudgedMove, db
from web.core.fields import optional_number
from web.core.http.htmx import is_htmx, page_or_fragment, see_other
from web.core.render.walks import walk_notes
from web.replay import timelines
from web.replay.losses import ToldLoss
from web.replay.luck import Luck, chance_in_words
from web.replay.names import public_name
from web.replay.reviews import Part, Review, judge
from web.replay.timelines import Scene, replay_of, symbols_in, timeline
from web.replay.winding import NotReached, stretch
from web.store.games import (
    finished_game,
    finished_game_for_judging,
    is_own,
    is_public,
    recording_for_judging,
)

blueprint = Blueprint("replay", __name__, url_prefix="/games/<game_id>")
blueprint.add_app_template_global(timeline)
blueprint.add_app_template_global(symbols_in)
blueprint.add_app_template_global(is_poor_guess)
blueprint.add_app_template_global(ToldLoss.of, "told_loss")
blueprint.add_app_template_filter(chance_in_words)


@blueprint.get("/replay")
def show(game_id: str) -> ResponseReturnValue:
    record = finished_game(game_id)
    move = optional_number(request.args, "move", range(record.moves + 1))
    scene = Scene.of(record, record.moves if move is None else move)
    part = Part.after(record, move or 0)
    review = Review.so_far(game_id, scene.replay, part) if scene.is_whole else None
    context = _context(record, part, review) | _staged(record, scene)
    html = page_or_fragment("replay/page.html", "replay/_player.html", **context)
    return html, 200 if scene.is_reached else 202


@blueprint.get("/timeline")
def timeline_part(game_id: str) -> Response:
    record = finished_game(game_id)
    after = optional_number(request.args, "after", range(record.moves)) or 0
    try:
        return Response(timelines.part(record, after), mimetype="application/json")
    except NotReached:
        return Response("{}", 202, mimetype="application/json")


@blueprint.post("/review")
def review(game_id: str) -> ResponseReturnValue:
    record = finished_game(game_id)
    part = Part.after(record, optional_number(request.values, "after", range(record.moves)) or 0)
    found = _review_further(record, part)
    context = _context(record, part, found)
    if not is_htmx():
        # A long game's end is the one position that takes no further winding.
        scene = Scene.of(record, record.moves)
        context |= _staged(record, scene)
    html = page_or_fragment("replay/page.html", "replay/_review.html", **context)
    return html, 200 if found and not found.missing else 202


@blueprint.post("/verdict")
def verdict(game_id: str) -> ResponseReturnValue:
    """Explain the losing move by what was shown before it, so a sealed daily loss gets it too."""
    record = finished_game_for_judging(game_id)
    if record.state is not State.LOST:
        raise NotAllowed(msg("Only a lost game has a losing move to judge."))
    key = (game_id, record.moves)
    moment = see_other(
        url_for("play.show", game_id=game_id)
        if record.is_sealed
        else url_for(".show", game_id=game_id, move=record.moves - 1)
    )
    try:
        recording = stretch(record, record.moves - 1, 1, recording_for_judging)
    except NotReached:
        return (
            (render_template("replay/_winding.html", record=record), 202) if is_htmx() else moment
        )
    stored = db.session.get(JudgedMove, key)
    if stored is None or stored.explanation is None:
        judge(game_id, recording, {record.moves})
    if not is_htmx():
        return moment
    judged = db.session.get_one(JudgedMove, key, populate_existing=True)
    told, view = ToldLoss.of(judged, record.settings.grid), record.load().view()
    notes = walk_notes(told.walk) if told else {}
    return render_template(
        "replay/_verdict.html",
        is_sealed=record.is_sealed,
        judged=judged,
        told=told,
        view=view,
        notes=notes,
    )


def _review_further(record: GameRecord, part: Part) -> Review | None:
    """None while the part's first move has not been reached."""
    try:
        recording = stretch(record, part.start, part.end - part.start)
    except NotReached:
        return None
    replay = replay_of(recording, part.end - part.start, part.start)
    if missing := Review.so_far(record.id, replay, part).to_judge(record):
        judge(record.id, recording, missing)
    return Review.so_far(record.id, replay, part)


def _staged(record: GameRecord, scene: Scene) -> dict[str, Any]:
    return {"scene": scene, "replay": scene.replay, "player_name": public_name(record)}


def _context(record: GameRecord, part: Part, review: Review | None) -> dict[str, Any]:
    is_in_parts = part.start > 0 or part.end < record.moves
    is_judged = review is not None and not review.missing
    return {
        "record": record,
        "part": part,
        "review": review,
        "luck_of_parts": Luck.so_far(record.id) if is_in_parts and is_judged else None,
        "is_own": is_own(record),
        "is_public": is_public(record),
    }
