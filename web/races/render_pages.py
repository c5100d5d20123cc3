from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import wraps

from flask import Response, make_response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from game import races
from game.errors import GameError, NotAllowed
from game.levels import DEFAULT_LEVEL
from game.variants import CLASSIC
from models import GameRecord, Race, RaceTry, db
from web.htmx import is_htmx, page_or_fragment
from web.i18n import translate
from web.identity import player_id
from web.queries.races import expiry_cutoff, involves_players
from web.races.queries import Phase, get_race_or_404
from web.races.race_state import RaceState
from web.rendering.share_links import build_share_link, list_shared_addresses

RECENT_RACES = 8

View = Callable[..., ResponseReturnValue]


@dataclass(frozen=True)
class RefusedForm:
    form: str
    reason: str
    typed: Mapping[str, str]

    def render_fragment(self) -> str:
        return render_template("shared/_error_message.html", message=self.reason)


def render_index(refused: RefusedForm | None = None) -> str:
    own = select(Race).where(involves_players(player_id()), Race.active_at > expiry_cutoff())
    recent = db.session.scalars(own.order_by(Race.active_at.desc()).limit(RECENT_RACES))
    return page_or_fragment(
        "races/index.html",
        "races/_join_or_host.html",
        refused=refused,
        recent=[(race, race.host_id == player_id()) for race in recent],
        plan={
            "level": DEFAULT_LEVEL.name,
            "variant": CLASSIC.name,
            "minutes": races.DEFAULT_MINUTES,
        },
        minutes=races.MINUTES,
    )


def render_race_page(race_state: RaceState, refused: RefusedForm | None = None) -> str:
    has_begun = race_state.phase is Phase.RUNNING and _has_opened_board(race_state.race)
    return page_or_fragment(
        "races/page.html",
        "races/_race.html",
        race_state=race_state,
        refused=refused,
        invitation=build_share_link(url_for("races.show", code=race_state.race.code)),
        index_link=build_share_link(url_for("races.index")),
        networks=list_shared_addresses(),
        has_begun=has_begun,
        # A removed member's row is deleted, so only their board or their page's `joined` tells us.
        is_removed=race_state.member is None and (has_begun or "joined" in request.args),
        minutes=races.MINUTES,
    )


def show_refusal_in_form(form: str) -> Callable[[View], View]:
    """Make a view show its refusal beneath the form named `form`, such as "rename-{member_id}"."""

    def decorate(view: View) -> View:
        @wraps(view)
        def answer(**arguments: str) -> ResponseReturnValue:
            try:
                return view(**arguments)
            except GameError as error:
                reason = translate(error.message)
                refused = RefusedForm(form.format(**arguments), reason, request.form)
                status = 409 if isinstance(error, NotAllowed) else 400
                return _render_refusal(refused, arguments.get("code")), status

        return answer

    return decorate


def _render_refusal(refused: RefusedForm, code: str | None) -> Response:
    race_state = None if code is None else RaceState(get_race_or_404(code))
    if refused.form not in _list_forms_on_page(race_state):
        refused = replace(refused, form="")
    if not is_htmx():
        page = render_race_page(race_state, refused) if race_state else render_index(refused)
        return make_response(page)
    response = make_response(refused.render_fragment())
    if refused.form:
        response.headers.update({"HX-Retarget": f"#why-{refused.form}", "HX-Reswap": "innerHTML"})
    return response


def _list_forms_on_page(race_state: RaceState | None) -> set[str]:
    if race_state is None:
        return {"plan"}
    forms = {"join"} if race_state.may_join else set()
    if race_state.is_host:
        forms |= {f"rename-{member.id}" for member in race_state.members}
        if race_state.phase in (Phase.LOBBY, Phase.OVER):
            forms.add("plan")
    return forms


def _has_opened_board(race: Race) -> bool:
    """Return whether the visitor has a try in this round. If not, the page opens one for them."""
    tries = select(RaceTry.number).filter_by(race_code=race.code, round=race.rounds)
    own = tries.join(GameRecord).where(GameRecord.player_id == player_id())
    return db.session.scalar(own.limit(1)) is not None
