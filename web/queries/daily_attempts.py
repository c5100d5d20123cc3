"""Finds a player's attempts at the daily boards. Each player gets one attempt a day."""

from datetime import date, timedelta

from sqlalchemy import ColumnElement, and_, select

from game.sources import Source, Unranked
from game.view import State
from models import GameRecord, db
from web.clock import DAY_MS, end_of_day
from web.queries.games import list_newest


def is_attempt_by(owner: str) -> ColumnElement[bool]:
    return and_(
        GameRecord.player_id == owner,
        GameRecord.source == Source.DAILY,
        GameRecord.unranked.is_distinct_from(Unranked.SECOND_ATTEMPT),
    )


def find_attempt(day: date, owner: str) -> GameRecord | None:
    # `day` has no index, so `created_at` narrows the search, with a day's margin for clock errors.
    is_near = GameRecord.created_at.between(end_of_day(day) - 2 * DAY_MS, end_of_day(day) + DAY_MS)
    found = list_newest(is_attempt_by(owner), is_near, GameRecord.day == day.isoformat(), limit=1)
    return next(iter(found), None)


def count_streak(today: date, owner: str) -> int:
    """Count the days in a row with a ranked win. An unfinished today doesn't break the streak."""
    columns = select(GameRecord.day, GameRecord.state, GameRecord.unranked)
    is_won = {
        day: state is State.WON and not unranked
        for day, state, unranked in db.session.execute(columns.where(is_attempt_by(owner)))
        if state.is_over
    }
    last = today if today.isoformat() in is_won else today - timedelta(1)
    days = 0
    while is_won.get((last - timedelta(days)).isoformat()):
        days += 1
    return days
