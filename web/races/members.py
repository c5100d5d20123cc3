"""Adding, renaming and removing a race's members. The caller must have locked the race."""

import secrets

from flask import abort

from game.errors import NotAllowed, quote
from game.messages import msg
from game.races import MAX_MEMBERS
from models import Race, RaceMember, db
from web.clock import now
from web.database import game_clock
from web.i18n import _
from web.identity import player_id
from web.queries.player_names import is_same_name, name_key
from web.queries.races import list_members
from web.races import rounds
from web.races.queries import Phase, find_last_round, find_own_membership


def add_member(race: Race, name: str) -> None:
    """Add the visitor to the race. One who has already joined keeps the name that they have."""
    if find_own_membership(race):
        return
    if race.has_ended:
        raise NotAllowed(msg("This race has ended, because its host has left."))
    if race.is_closed and race.host_id != player_id():
        raise NotAllowed(msg("The host has closed this race to newcomers."))
    if len(list_members(race)) >= MAX_MEMBERS:
        raise NotAllowed(msg("This race is full: it has %(most)s members.", most=MAX_MEMBERS))
    _refuse_if_taken(race, name)
    moment = game_clock.read()
    is_in_time = Phase.at(find_last_round(race), moment) is Phase.COUNTDOWN
    member = RaceMember(
        id=secrets.token_hex(8),
        race_code=race.code,
        player_id=player_id(),
        name=name,
        name_key=name_key(name),
        first_round=race.rounds if is_in_time else race.rounds + 1,
        joined_at=moment,
        named_at=now(),
    )
    db.session.add(member)


def rename_member(race: Race, member_id: str, name: str) -> None:
    member = _get_member(race, member_id)
    if name != member.name:
        _refuse_if_taken(race, name, besides=member)
        member.name, member.name_key, member.named_at = name, name_key(name), now()


def remove_member(race: Race, member_id: str) -> None:
    db.session.delete(_get_member(race, member_id))
    rounds.finish_if_all_cleared(race)


def _get_member(race: Race, member_id: str) -> RaceMember:
    found = (member for member in list_members(race) if member.id == member_id)
    return next(found, None) or abort(404, _("This race has no such member."))


def _refuse_if_taken(race: Race, name: str, besides: RaceMember | None = None) -> None:
    if any(is_same_name(name, each.name) for each in list_members(race) if each is not besides):
        raise NotAllowed(
            msg(
                "Someone in this race is called %(name)s already. Choose another name.",
                name=quote(name),
            )
        )
