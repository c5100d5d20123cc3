"""Players and games by day, in a time that doesn't grow with their number.

A quiet day is counted on the spot. A busy one is counted in a thread, and kept in `day_counts`.
"""

from concurrent.futures import wait
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from sqlalchemy import func, select, update

from models import DayCount, GameRecord, db
from web.core import jobs
from web.core.clock import DAY_MS, end_of, now, today
from web.core.db.transactions import insert_if_new, transaction
from web.store.games import PLAYED_HERE

DAYS = 14
QUIET_GAMES = 200
FRESH_MS = 5 * 60_000
SECONDS_IN_REQUEST = 0.25


class Figures(NamedTuple):
    players: int
    games: int


def latest_days() -> dict[date, Figures | None]:
    """Newest first. None for a day that is being counted for the first time."""
    days = [today() - timedelta(back) for back in range(DAYS)]
    kept, due = _kept(days)
    figures = {day: kept.get(day) or _if_quiet(day) for day in days}
    uncounted = [day for day in days if figures[day] is None]
    if uncounted or due:
        counting = jobs.run_in_background("Counting games", partial(_keep, uncounted + due))
        if counting and uncounted:
            db.session.rollback()  # The thread may need this connection.
            wait([counting], SECONDS_IN_REQUEST)
            figures.update(_kept(days)[0])
    return figures


def _kept(days: list[date]) -> tuple[dict[date, Figures], list[date]]:
    """The stored figures, and the days among them that should be counted again."""
    figures, due = {}, []
    stored = DayCount.__table__.select().where(DayCount.day.in_(map(date.isoformat, days)))
    for row in db.session.execute(stored):
        day = date.fromisoformat(row.day)
        figures[day] = Figures(row.players, row.games)
        if row.counted_at < min(end_of(day), now() - FRESH_MS):
            due.append(day)
    return figures, due


def _if_quiet(day: date) -> Figures | None:
    figures = _count(day, most=QUIET_GAMES + 1)
    return figures if figures.games <= QUIET_GAMES else None


def _count(day: date, most: int | None = None) -> Figures:
    made, end = GameRecord.created_at, end_of(day)
    of_day = select(GameRecord.player_id).where(made >= end - DAY_MS, made < end, PLAYED_HERE)
    games = of_day.order_by(made).limit(most).subquery()
    counts = select(func.count(games.c.player_id.distinct()), func.count())
    return Figures(*db.session.execute(counts).one())


def _keep(days: list[date]) -> None:
    for day in days:
        values = {"counted_at": now(), **_count(day)._asdict()}
        with transaction():
            if not insert_if_new(DayCount, day=day.isoformat(), **values):
                db.session.execute(update(DayCount).filter_by(day=day.isoformat()).values(values))
