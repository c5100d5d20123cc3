"""Looking at scores and names, and acting on them. The guard in `views.py` covers these routes."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from models import Action
from web.admin import action_labels, block_names, hide_scores, moderation, reclassify_scores, search
from web.admin.action_log import Kind, find_score
from web.admin.moderation_lists import IDS, chosen_lists, query
from web.admin.score_evidence import findings_of, review_further
from web.form_fields import choice, whole_number
from web.htmx import is_htmx, page_or_fragment, see_other
from web.queries.games import allow_scored_games
from web.replay import views as replay

blueprint = Blueprint("moderation", __name__)
for function in (findings_of, search.blocked_by, action_labels.entry_of):
    blueprint.add_app_template_global(function)
blueprint.before_request(allow_scored_games)
# The operator's cookie is sent only beneath its path, so replays are served there too.
blueprint.register_blueprint(replay.blueprint)


def _id(field: str) -> int:
    return whole_number(request.form, field, IDS)


_DEEDS: dict[str, Callable[[], Action | None]] = {
    Kind.HIDE_SCORE: lambda: hide_scores.hide_score(_id("score")),
    Kind.HIDE_PLAYER: lambda: hide_scores.hide_player(_id("score")),
    Kind.BLOCK_PLAYER: lambda: hide_scores.block_player(_id("score")),
    Kind.TO_PROGRAMS: lambda: reclassify_scores.move_score(_id("score"), to_programs=True),
    Kind.TO_PEOPLE: lambda: reclassify_scores.move_score(_id("score"), to_programs=False),
    Kind.BLOCK_NAME: lambda: block_names.block_name(request.form.get("name", "")),
    Kind.JUDGE: reclassify_scores.judge_scores,
    "undo": lambda: moderation.undo(_id("action")),
    "pass-score": lambda: moderation.pass_score(_id("score")),
    "pass-name": lambda: moderation.pass_name(request.form.get("name", "")),
}


@blueprint.get("/moderation")
def show() -> str:
    return page_or_fragment("admin/moderation.html", "admin/_lists.html", lists=chosen_lists())


@blueprint.post("/moderation")
def act() -> ResponseReturnValue:
    """The query says which lists to show afterwards."""
    action = choice(request.form, "do", _DEEDS, "")()
    done = action.id if action else None
    if is_htmx():
        return render_template("admin/_lists.html", lists=chosen_lists(done))
    fields: dict[str, Any] = {**query(), "done": done}
    return see_other(url_for(".show" if query() else "admin.show", **fields))


@blueprint.post("/evidence")
def examine() -> ResponseReturnValue:
    score = find_score(_id("score"))
    review_further(score)
    if not is_htmx():
        return see_other(url_for(".show", score=score.id))
    return render_template("admin/_evidence.html", score=score, findings=findings_of(score))
