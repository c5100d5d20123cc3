"""A player's attempts at the daily boards. They have one a day, whichever device they use."""

from datetime import date, timedelta

from sqlalchemy import ColumnElement, and_, select

from game.sources import Source, Unranked
from game.view import State
from models import GameRecord, db
from web.core.clock import DAY_MS, end_of
from web.store.games import newest

DAYS_READ_FIRST = 16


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


def daily_streak(today: date, owner: str, span: int = DAYS_READ_FIRST) -> int:
    """Days in a row with a ranked win. Today breaks it only once today's attempt has failed.

    It reads `span` days, and more only if the streak fills them.
    """
    while (days := _streak_within(today, owner, span)) >= span - 1:
        span *= 8
    return days


def _streak_within(today: date, owner: str, span: int) -> int:
    attempts = select(GameRecord.day, GameRecord.state, GameRecord.unranked).where(
        are_attempts_of(owner),
        GameRecord.created_at.between(end_of(today) - span * DAY_MS, end_of(today) + DAY_MS),
    )
    is_won = {
        day: state is State.WON and not unranked
        for day, state, unranked in db.session.execute(attempts)
        if state.is_over
    }
    last = today if today.isoformat() in is_won else today - timedelta(1)
    days = 0
    while is_won.get((last - timedelta(days)).isoformat()):
        days += 1
    return days
