"""Routes for moderating scores and names. `require_operator` in views.py protects them."""

from collections.abc import Callable
from typing import Any

from flask import request, url_for
from flask.typing import ResponseReturnValue

from models import AdminAction
from web.admin import block_names, hide_scores, moderation, reclassify_scores, search
from web.admin.action_log import ActionKind, describe_action, find_score
from web.admin.blueprint import blueprint
from web.admin.moderation_lists import IDS, load_lists, read_query
from web.admin.score_evidence import get_pace_and_luck, review_more_moves
from web.form_fields import read_choice, read_int
from web.htmx import fragment_or_redirect, page_or_fragment
from web.replay import views as replay

for function in get_pace_and_luck, search.find_block_id, describe_action:
    blueprint.add_app_template_global(function)
# The operator's cookie is sent only beneath /admin, so the replay's routes are mounted here too.
blueprint.register_blueprint(replay.blueprint)


def _score_id() -> int:
    return read_int(request.form, "score", IDS)


_ACTIONS: dict[str, Callable[[], AdminAction | None]] = {
    ActionKind.HIDE_SCORE: lambda: hide_scores.hide_score(_score_id()),
    ActionKind.HIDE_PLAYER: lambda: hide_scores.hide_player(_score_id()),
    ActionKind.SHOW_SCORE: lambda: hide_scores.show_score(_score_id()),
    ActionKind.BLOCK_PLAYER: lambda: hide_scores.block_player(_score_id()),
    ActionKind.TO_PROGRAMS: lambda: reclassify_scores.move_score(_score_id(), to_programs=True),
    ActionKind.TO_PEOPLE: lambda: reclassify_scores.move_score(_score_id(), to_programs=False),
    ActionKind.BLOCK_NAME: lambda: block_names.block_name(request.form.get("name", "")),
    ActionKind.JUDGE: reclassify_scores.judge_scores,
    "undo": lambda: moderation.undo(read_int(request.form, "action", IDS)),
    "pass-score": lambda: moderation.approve_score(_score_id()),
    "pass-name": lambda: moderation.approve_name(request.form.get("name", "")),
}


@blueprint.get("/moderation")
def show_moderation() -> str:
    return page_or_fragment("admin/moderation.html", "admin/_lists.html", lists=load_lists())


@blueprint.post("/moderation")
def moderate() -> ResponseReturnValue:
    """Carry out the action in the form, and show the lists that the query string selects."""
    action = read_choice(request.form, "do", _ACTIONS, "")()
    done = action.id if action else None
    fields: dict[str, Any] = {**read_query(), "done": done}
    url = url_for(".show_moderation" if read_query() else "admin.show", **fields)
    return fragment_or_redirect(url, "admin/_lists.html", lists=load_lists(done))


@blueprint.post("/evidence")
def review_score() -> ResponseReturnValue:
    score = find_score(_score_id())
    review_more_moves(score)
    url, findings = url_for(".show_moderation", score=score.id), get_pace_and_luck(score)
    return fragment_or_redirect(url, "admin/_evidence.html", score=score, findings=findings)
