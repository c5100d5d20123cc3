"""Finding and locking a race, and telling where it stands.

A race is locked after the row of the player who acts on it, and before any of its games.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import NoReturn, TypeVar

from flask import abort
from sqlalchemy import ColumnElement, and_, bindparam, exists, select
from werkzeug.exceptions import TooManyRequests

from game.races import KEPT_DAYS, is_code, tidy_code
from models import Race, RaceMember, RaceRound, db
from web.core.db import shared_clock
from web.core.db.transactions import transaction
from web.core.http.identity import player_id
from web.core.http.limits import count_guess
from web.core.render.languages import _
from web.races.results import store_finished_rounds
from web.store.players import keep_player
from web.store.races import oldest_kept

_Found = TypeVar("_Found")


def _is_named(code: object, oldest: object) -> ColumnElement[bool]:
    return and_(Race.code == code, Race.active_at > oldest)


# Built once, since building a statement costs a poll more than running it.
IS_NAMED = _is_named(bindparam("code"), bindparam("oldest"))
_MEMBERS = (
    select(RaceMember)
    .where(RaceMember.race_code == bindparam("code"))
    .order_by(RaceMember.joined_at, RaceMember.id)
)


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    OVER = "over"

    @classmethod
    def at(cls, moment: int, starts_at: int | None, ends_at: int | None) -> "Phase":
        if starts_at is None or ends_at is None:
            return cls.LOBBY
        if moment >= ends_at:
            return cls.OVER
        return cls.COUNTDOWN if moment < starts_at else cls.RUNNING

    @classmethod
    def of(cls, round_: RaceRound | None, moment: int) -> "Phase":
        return cls.at(moment, round_.starts_at, round_.ends_at) if round_ else cls.LOBBY


def clock() -> int:
    """The clock that also times the games."""
    return shared_clock.read()


def is_race(code: str) -> tuple[ColumnElement[bool], ...]:
    return (_is_named(**naming(code)),)


def naming(code: str) -> dict[str, object]:
    """The values for `IS_NAMED`."""
    code = tidy_code(code)
    return {"code": code if is_code(code) else "", "oldest": oldest_kept()}


def find_race(code: str, *, lock: bool = False) -> Race:
    found = select(Race).where(IS_NAMED).execution_options(populate_existing=True)
    race = db.session.scalar(found.with_for_update(key_share=True) if lock else found, naming(code))
    return found_by_code(code, race)


def found_by_code(code: str, found: _Found | None) -> _Found:
    """Every lookup ends here, so that guesses are counted. Those in a race are not guessing."""
    try:
        count_guess("race code", tidy_code(code), is_wrong=found is None)
    except TooManyRequests:
        is_member = exists().where(
            RaceMember.race_code == Race.code, RaceMember.player_id == player_id()
        )
        is_in = (Race.host_id == player_id()) | is_member
        if not db.session.scalar(select(Race.code).where(*is_race(code), is_in)):
            raise
    return no_such_race() if found is None else found


def no_such_race() -> NoReturn:
    abort(
        404,
        _(
            "There is no race with that code. Check it with the host: a race is deleted "
            "%(days)s days after its last round.",
            days=KEPT_DAYS,
        ),
    )


@contextmanager
def locked_race(code: str, *, is_shown: bool = True) -> Iterator[Race]:
    """`is_shown` says whether the race's pages show what the block changes."""
    with transaction():
        keep_player(player_id())
        race = find_race(code, lock=True)
        store_finished_rounds(race)
        yield race
        race.revision += is_shown


@contextmanager
def hosted_race(code: str) -> Iterator[Race]:
    with locked_race(code) as race:
        require_host(race)
        yield race


def require_host(race: Race) -> None:
    if race.host_id != player_id():
        abort(403, _("Only the race’s host may do this."))


def last_round(race: Race) -> RaceRound | None:
    return db.session.get(RaceRound, (race.code, race.rounds), populate_existing=True)


def own_membership(race: Race) -> RaceMember | None:
    own = select(RaceMember).filter_by(race_code=race.code, player_id=player_id())
    return db.session.scalar(own)


def members_of(race: Race) -> list[RaceMember]:
    return list(db.session.scalars(_MEMBERS, {"code": race.code}))
