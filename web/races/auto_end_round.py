"""Signal receivers that end a round when a win or a merge leaves no member still playing.

Each starts a new transaction, because a race must be locked before its games and players.
"""

from contextlib import suppress

from sqlalchemy import ColumnElement, select
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from models import GameRecord, Race, RaceMember, RaceRound, RaceTry, db
from web.database import game_clock
from web.database.transactions import transaction
from web.races.rounds import finish_if_all_cleared


def end_round_after_win(record: GameRecord) -> None:
    if record.is_layout_secret:
        _end_if_cleared(Race.code.in_(select(RaceTry.race_code).filter_by(game_id=record.id)))


def end_rounds_after_merge(owner: str) -> None:
    """Check the player's running rounds, since the merge may have removed the last one playing."""
    # The merge has been committed, so an error here must not fail it. The round times out anyway.
    with suppress(OperationalError, PoolTimeoutError):
        running = (
            select(RaceMember.race_code)
            .join(RaceRound, RaceRound.race_code == RaceMember.race_code)
            .where(RaceMember.player_id == owner, RaceRound.ends_at > game_clock.read())
        )
        for code in db.session.scalars(running).all():
            _end_if_cleared(Race.code == code)


def _end_if_cleared(condition: ColumnElement[bool]) -> None:
    with transaction():
        if race := db.session.scalar(select(Race).where(condition).with_for_update(key_share=True)):
            finish_if_all_cleared(race)
