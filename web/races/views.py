"""The routes that change a race: hosting, joining and playing. Pages are in `page_views.py`."""

from flask import Response, make_response, request, url_for
from flask.typing import ResponseReturnValue

from game.errors import BadInput
from game.messages import msg
from web.database.transactions import transaction
from web.form_fields import read_bool
from web.htmx import see_other
from web.identity import player_id
from web.play.apply_moves import game_won
from web.queries.blocked_names import refuse_if_blocked
from web.queries.player_names import parse_name
from web.queries.players import after_merge, before_delete, before_merge, ensure_player
from web.races import game_views, members, page_views, rounds  # noqa: F401 (they add routes)
from web.races.auto_end_round import end_round_after_win, end_rounds_after_merge
from web.races.blueprint import blueprint as blueprint
from web.races.player_delete_and_merge import leave_races, merge_memberships
from web.races.queries import SHARED, get_race_or_404, lock_race, lock_race_as_host, require_host
from web.races.render_pages import show_refusal_in_form
from web.rate_limits import limit_new_games
from web.rendering.share_links import NETWORK_COOKIE, list_shared_addresses

game_won.connect(end_round_after_win)
before_delete.connect(leave_races)
before_merge.connect(merge_memberships)
after_merge.connect(end_rounds_after_merge)


@blueprint.post("")
@limit_new_games
@show_refusal_in_form("plan")
def create() -> ResponseReturnValue:
    plan = rounds.RoundPlan.from_form(request.form)
    with transaction():
        code = rounds.create_race(plan)
    return _redirect_to_race(code)


@blueprint.post("/<code>/join")
@show_refusal_in_form("join")
def join(code: str) -> ResponseReturnValue:
    name = _read_name()
    with lock_race(code) as race:
        members.add_member(race, name)
    return _redirect_to_race(race.code)


@blueprint.post("/<code>/start")
@limit_new_games
@show_refusal_in_form("plan")
def start(code: str) -> ResponseReturnValue:
    require_host(race := get_race_or_404(code))
    plan = rounds.RoundPlan.from_form(request.form, race)
    layout, first = plan.deal()
    with lock_race_as_host(code) as race:
        rounds.start_round(race, plan, layout, first)
    return _redirect_to_race(race.code)


@blueprint.post("/<code>/finish")
@show_refusal_in_form("finish")
def finish(code: str) -> ResponseReturnValue:
    with lock_race_as_host(code) as race:
        rounds.finish_round(race)
    return _redirect_to_race(race.code)


@blueprint.post("/<code>/play")
@limit_new_games
@show_refusal_in_form("play")
def play(code: str) -> ResponseReturnValue:
    with transaction():
        ensure_player(player_id())
        # The lock is shared, so that a whole class can ask for its boards at once.
        game_id = rounds.get_or_create_try(get_race_or_404(code, lock=SHARED))
    return see_other(url_for("play.show", game_id=game_id))


@blueprint.after_request
def retry_play_if_busy(response: Response) -> Response:
    """After a 503, send the member to the race's page, which asks for their board again."""
    if response.status_code == 503 and request.endpoint == "races.play" and request.view_args:
        response.headers["Refresh"] = f"1; url={url_for('races.show', **request.view_args)}"
    return response


@blueprint.post("/<code>/door")
def set_closed(code: str) -> ResponseReturnValue:
    with lock_race_as_host(code) as race:
        race.is_closed = read_bool(request.form, "closed")
    return _redirect_to_race(race.code)


@blueprint.post("/<code>/programs")
def allow_programs(code: str) -> ResponseReturnValue:
    with lock_race_as_host(code) as race:
        race.allows_programs = read_bool(request.form, "allowed")
    return _redirect_to_race(race.code)


@blueprint.post("/<code>/network")
def choose_network(code: str) -> ResponseReturnValue:
    """Remember which of this computer's addresses the host's browser shows to other devices."""
    require_host(race := get_race_or_404(code))
    if (address := request.form.get("address", "")) not in list_shared_addresses():
        raise BadInput(msg("This computer doesn’t have that address. Reload the page."))
    response = make_response(_redirect_to_race(race.code))
    response.set_cookie(NETWORK_COOKIE, address, httponly=True, samesite="Lax")
    return response


@blueprint.post("/<code>/members/<member_id>/rename")
@show_refusal_in_form("rename-{member_id}")
def rename(code: str, member_id: str) -> ResponseReturnValue:
    with lock_race_as_host(code) as race:
        members.rename_member(race, member_id, _read_name())
    return _redirect_to_race(race.code)


@blueprint.post("/<code>/members/<member_id>/remove")
def remove(code: str, member_id: str) -> ResponseReturnValue:
    with lock_race_as_host(code) as race:
        members.remove_member(race, member_id)
    return _redirect_to_race(race.code)


def _read_name() -> str:
    name = parse_name(request.form.get("name", ""))
    refuse_if_blocked(name)
    return name


def _redirect_to_race(code: str) -> ResponseReturnValue:
    return see_other(url_for("races.show", code=code))
