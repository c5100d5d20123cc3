"""A player's attempts at the daily boards. They have one a day, whichever device they use."""

from datetime import date

from sqlalchemy import ColumnElement, and_

from game.sources import Source, Unranked
from models import GameRecord
from web.core.clock import DAY_MS, end_of
from web.store.game_rows import newest


def are_attempts_of(owner: str) -> ColumnElement[bool]:
    return and_(
        GameRecord.player_id == owner,
        GameRecord.source == Source.DAILY,
        GameRecord.unranked.is_distinct_from(Unranked.SECOND_ATTEMPT),
    )


def attempt_on(day: date, owner: str) -> GameRecord | None:
    # The index has `created_at`, and not `day`. A day to spare allows for clocks that differ.
    is_near = GameRecord.created_at.between(end_of(day) - 2 * DAY_MS, end_of(day) + DAY_MS)
    found = newest(are_attempts_of(owner), is_near, GameRecord.day == day.isoformat(), limit=1)
    return next(iter(found), None)
