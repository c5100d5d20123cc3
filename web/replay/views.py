from functools import partial

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from game.errors import NotAllowed
from game.messages import msg
from game.pace import classify_hint, find_hints_before, find_wasted_clicks, list_hesitations
from game.replay import Replay, build_replay
from game.symbols import COVERED
from game.view import State
from game.zini import estimate_zini
from models import GameRecord, ReviewedMove, db
from web.form_fields import read_optional_int
from web.htmx import fragment_or_redirect, is_htmx, page_or_fragment, see_other
from web.play import hints
from web.queries.games import (
    get_finished_game,
    get_game_for_analysis,
    is_own,
    is_public,
    load_recording,
    load_secret_recording,
)
from web.rendering.proof_steps import step_notes
from web.replay.downloads import send_board_file, send_replay_file
from web.replay.loss_explanation import LossExplanation
from web.replay.luck import format_chance
from web.replay.player_name import find_public_name
from web.replay.reviews import Review, judge_moves
from web.replay.timeline import build_timeline, list_symbols
from web.replay.turned_places import with_turned_places
from web.solver_pool import run_in_pool

TIMELINE_MOVES = 1000
SHOWN_HESITATIONS = 3

blueprint = Blueprint("replay", __name__, url_prefix="/games/<game_id>")
blueprint.add_app_template_global(build_timeline)
blueprint.add_app_template_global(list_symbols)
blueprint.add_app_template_global(with_turned_places)
for helper in classify_hint, estimate_zini, find_wasted_clicks, list_hesitations:
    blueprint.add_app_template_global(helper)
blueprint.add_app_template_global(LossExplanation.from_judged_move, "explain_loss")
blueprint.add_app_template_filter(format_chance)


@blueprint.get("/replay")
def show(game_id: str) -> str:
    record = get_finished_game(game_id)
    move = read_optional_int(request.args, "move", range(record.moves + 1))
    played = build_replay(load_recording(record), record.moves if move is None else move)
    review = Review.load(record, played, after=move or 0)
    return _render("replay/_viewer.html", record, played, review)


@blueprint.get("/timeline")
def show_timeline(game_id: str) -> ResponseReturnValue:
    record = get_finished_game(game_id)
    after = read_optional_int(request.args, "after", range(record.moves)) or 0
    played = build_replay(load_recording(record, until=after + TIMELINE_MOVES), after)
    return {"before": list(played.view.symbols), "moves": build_timeline(played.frames[after:])}


@blueprint.post("/review")
def review(game_id: str) -> ResponseReturnValue:
    """Judge some more moves. The answer is a 202 until the review is complete."""
    record = get_finished_game(game_id)
    after = read_optional_int(request.values, "after", range(record.moves)) or 0
    recording = load_recording(record)
    played = build_replay(recording, record.moves)
    if moves := Review.load(record, played, after).find_moves_to_judge(record):
        judge_moves(game_id, recording, moves)
    review = Review.load(record, played, after)
    return _render("replay/_review.html", record, played, review), 202 if review.missing else 200


@blueprint.post("/hesitations")
def explain_hesitations(game_id: str) -> ResponseReturnValue:
    """Say what there was to be seen during each of the game's longest hesitations."""
    record = get_finished_game(game_id)
    recording = load_recording(record)
    longest = list_hesitations(build_replay(recording, 0))[:SHOWN_HESITATIONS]
    task = partial(find_hints_before, recording, [each.move for each in longest])
    return fragment_or_redirect(
        url_for(".show", game_id=game_id),
        "replay/_hesitations.html",
        record=record,
        longest=longest,
        hints=run_in_pool(task, hints.SECONDS),
    )


@blueprint.post("/verdict")
def verdict(game_id: str) -> ResponseReturnValue:
    """Explain the losing move. It shows no hidden mine, so today's daily board allows it too."""
    record = get_game_for_analysis(game_id)
    if record.state is not State.LOST:
        raise NotAllowed(msg("Only a lost game has a losing move to judge."))
    key = (game_id, record.moves)
    stored = db.session.get(ReviewedMove, key)
    if stored is None or stored.explanation is None:
        judge_moves(game_id, load_secret_recording(record), {record.moves})
    if not is_htmx():
        if record.is_layout_secret:
            return see_other(url_for("play.show", game_id=game_id))
        return see_other(url_for(".show", game_id=game_id, move=record.moves - 1))
    judged = db.session.get_one(ReviewedMove, key, populate_existing=True)
    explained = LossExplanation.from_judged_move(judged, record.settings.grid)
    notes = step_notes(explained.proof_steps) if explained else {}
    return render_template(
        "replay/_verdict.html",
        is_layout_secret=record.is_layout_secret,
        judged=judged,
        explained=explained,
        view=record.load().view(),
        notes=notes,
    )


@blueprint.get("/replay.evf")
def download_replay(game_id: str) -> Response:
    return send_replay_file(game_id)


@blueprint.get("/board.mbf")
def download_board(game_id: str) -> Response:
    return send_board_file(game_id)


def _render(fragment: str, record: GameRecord, played: Replay, review: Review) -> str:
    return page_or_fragment(
        "replay/page.html",
        fragment,
        record=record,
        replay=played,
        review=review,
        covered=COVERED,
        shown_hesitations=SHOWN_HESITATIONS,
        player_name=find_public_name(record),
        is_own=is_own(record),
        is_public=is_public(record),
    )
