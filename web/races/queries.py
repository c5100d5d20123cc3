"""Finding and locking a race, and telling which phase its round is in.

To avoid deadlocks, lock the acting player's row first, then the race, and then its games.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, NoReturn

from flask import abort
from sqlalchemy import select
from werkzeug.exceptions import TooManyRequests

from game.races import KEPT_DAYS, is_code
from models import Race, RaceMember, RaceRound, db
from web.database.transactions import transaction
from web.i18n import _
from web.identity import player_id
from web.queries.players import ensure_player
from web.queries.races import expiry_cutoff
from web.queries.typed_codes import read_code
from web.races.round_results import store_finished_rounds
from web.rate_limits import limit_guesses

Lock = Mapping[str, Any]
EXCLUSIVE: Lock = {"key_share": True}
SHARED: Lock = {"read": True}
"""A shared lock keeps the race from changing, and many requests can hold it at once."""


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    OVER = "over"

    @classmethod
    def at(cls, round_: RaceRound | None, moment: int) -> "Phase":
        if round_ is None:
            return cls.LOBBY
        if moment >= round_.ends_at:
            return cls.OVER
        return cls.COUNTDOWN if moment < round_.starts_at else cls.RUNNING


def find_race(code: str, *, lock: Lock | None = None) -> Race | None:
    """Return the race with that code, unless it is old enough to be deleted."""
    found = select(Race).where(Race.code == code, Race.active_at > expiry_cutoff())
    found = found.with_for_update(**lock) if lock else found
    return db.session.scalar(found.execution_options(populate_existing=True))


def get_race_or_404(typed: str, *, lock: Lock | None = None) -> Race:
    """Return the race with a code that the visitor sent. Wrong codes are rate limited."""
    code = read_code(typed)
    race = find_race(code, lock=lock) if is_code(code) else None
    try:
        limit_guesses("race code", code, is_wrong=race is None)
    except TooManyRequests:
        # The host and members are let through, even if others at their address have guessed.
        if not (race and (race.host_id == player_id() or find_own_membership(race))):
            raise
    return race or abort_no_such_race()


def abort_no_such_race() -> NoReturn:
    abort(
        404,
        _(
            "There is no race with that code. Check it with the host: a race is deleted "
            "%(days)s days after its last round.",
            days=KEPT_DAYS,
        ),
    )


@contextmanager
def lock_race(code: str) -> Iterator[Race]:
    """Lock the race in a new transaction. Polling pages redraw afterwards."""
    with transaction():
        ensure_player(player_id())
        race = get_race_or_404(code, lock=EXCLUSIVE)
        store_finished_rounds(race)
        yield race
        race.revision += 1


@contextmanager
def lock_race_as_host(code: str) -> Iterator[Race]:
    with lock_race(code) as race:
        require_host(race)
        yield race


def require_host(race: Race) -> None:
    if race.host_id != player_id():
        abort(403, _("Only the race’s host may do this."))


def find_last_round(race: Race) -> RaceRound | None:
    return db.session.get(RaceRound, (race.code, race.rounds), populate_existing=True)


def find_own_membership(race: Race, *, lock: bool = False) -> RaceMember | None:
    own = select(RaceMember).filter_by(race_code=race.code, player_id=player_id())
    return db.session.scalar(own.with_for_update(key_share=True) if lock else own)
