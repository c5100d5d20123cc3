"""Looking at scores and names, and acting on them. The guard in `views.py` covers these routes."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from models import Action
from web.admin.evidence import findings_of, review_further
from web.admin.lists import IDS, chosen_lists, query
from web.core.fields import choice, whole_number
from web.core.http.htmx import is_htmx, page_or_fragment, see_other
from web.operating import blocking, finding, hiding, history, moderating, moving
from web.operating.actions import Kind, find_score
from web.replay import views as replay
from web.store.games import allow_scored_games

blueprint = Blueprint("moderation", __name__)
for function in (findings_of, finding.blocked_by, history.entry_of):
    blueprint.add_app_template_global(function)
blueprint.before_request(allow_scored_games)
# The operator's cookie is sent only beneath its path, so replays are served there too.
blueprint.register_blueprint(replay.blueprint)


def _id(field: str) -> int:
    return whole_number(request.form, field, IDS)


_DEEDS: dict[str, Callable[[], Action | None]] = {
    Kind.HIDE_SCORE: lambda: hiding.hide_score(_id("score")),
    Kind.HIDE_PLAYER: lambda: hiding.hide_player(_id("score")),
    Kind.BLOCK_PLAYER: lambda: hiding.block_player(_id("score")),
    Kind.TO_PROGRAMS: lambda: moving.move_score(_id("score"), to_programs=True),
    Kind.TO_PEOPLE: lambda: moving.move_score(_id("score"), to_programs=False),
    Kind.BLOCK_NAME: lambda: blocking.block_name(request.form.get("name", "")),
    Kind.JUDGE: moving.judge_scores,
    "undo": lambda: moderating.undo(_id("action")),
    "pass-score": lambda: moderating.pass_score(_id("score")),
    "pass-name": lambda: moderating.pass_name(request.form.get("name", "")),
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
