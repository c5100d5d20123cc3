"""Hosting, joining and playing a race. Its pages are in `page_views.py`."""

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue

from web.database.transactions import transaction
from web.form_fields import switch
from web.htmx import see_other
from web.play.apply_moves import game_won
from web.queries.blocked_names import refuse_if_blocked
from web.queries.player_names import parse_name
from web.queries.players import after_merge, before_delete, before_merge
from web.races import game_views, members, page_views, rounds
from web.races.end_round_early import end_round_if_last, end_rounds_left_by
from web.races.player_delete_and_merge import leave_races, merge_memberships
from web.races.queries import find_race, hosted_race, locked_race, require_host
from web.races.render_pages import shows_refusal
from web.rate_limits import limit_new_games

blueprint = Blueprint("races", __name__, url_prefix="/races")
blueprint.register_blueprint(page_views.blueprint)
blueprint.register_blueprint(game_views.blueprint)
game_won.connect(end_round_if_last)
before_delete.connect(leave_races)
before_merge.connect(merge_memberships)
after_merge.connect(end_rounds_left_by)


@blueprint.post("")
@limit_new_games
@shows_refusal("plan")
def create() -> ResponseReturnValue:
    plan = rounds.Plan.read(request.form)
    with transaction():
        code = rounds.create_race(plan)
    return _back_to(code)


@blueprint.post("/<code>/join")
@shows_refusal("join")
def join(code: str) -> ResponseReturnValue:
    name = _read_name()
    with locked_race(code) as race:
        members.add_member(race, name)
    return _back_to(race.code)


@blueprint.post("/<code>/start")
@limit_new_games
@shows_refusal("plan")
def start(code: str) -> ResponseReturnValue:
    require_host(race := find_race(code))
    plan = rounds.Plan.read(request.form, race)
    layout, first = plan.deal()
    with hosted_race(code) as race:
        rounds.start_round(race, plan, layout, first)
    return _back_to(race.code)


@blueprint.post("/<code>/finish")
@shows_refusal("finish")
def finish(code: str) -> ResponseReturnValue:
    with hosted_race(code) as race:
        rounds.finish_round(race)
    return _back_to(race.code)


@blueprint.post("/<code>/play")
@limit_new_games
@shows_refusal("play")
def play(code: str) -> ResponseReturnValue:
    with locked_race(code, is_shown=False) as race:
        game_id = rounds.game_to_play(race)
    return see_other(url_for("play.show", game_id=game_id))


@blueprint.after_request
def enter_again_if_busy(response: Response) -> Response:
    """A whole class asks for its boards at once. The race's page sends a member in by itself."""
    if response.status_code == 503 and request.endpoint == "races.play" and request.view_args:
        response.headers["Refresh"] = f"1; url={url_for('races.pages.show', **request.view_args)}"
    return response


@blueprint.post("/<code>/door")
def set_door(code: str) -> ResponseReturnValue:
    with hosted_race(code) as race:
        race.is_closed = switch(request.form, "closed")
    return _back_to(race.code)


@blueprint.post("/<code>/programs")
def allow_programs(code: str) -> ResponseReturnValue:
    with hosted_race(code) as race:
        race.allows_programs = switch(request.form, "allowed")
    return _back_to(race.code)


@blueprint.post("/<code>/members/<member_id>/rename")
@shows_refusal("rename-{member_id}")
def rename(code: str, member_id: str) -> ResponseReturnValue:
    with hosted_race(code) as race:
        members.rename_member(race, member_id, _read_name())
    return _back_to(race.code)


@blueprint.post("/<code>/members/<member_id>/remove")
def remove(code: str, member_id: str) -> ResponseReturnValue:
    with hosted_race(code) as race:
        members.remove_member(race, member_id)
    return _back_to(race.code)


def _read_name() -> str:
    name = parse_name(request.form.get("name", ""))
    refuse_if_blocked(name)
    return name


def _back_to(code: str) -> ResponseReturnValue:
    return see_other(url_for("races.pages.show", code=code))
