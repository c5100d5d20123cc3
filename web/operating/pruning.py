"""Dropping the bulk of old games, and keeping their results."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask
from sqlalchemy import delete, exists, select, update

from models import (
    DeviceCode,
    GameRecord,
    JudgedMove,
    LoggedBatch,
    PuzzleRecord,
    RaceTry,
    Score,
    Standing,
    db,
)
from web.core.clock import DAY_MS, now
from web.core.db.transactions import transaction
from web.operating import background
from web.play.cleanup import NEVER_STARTED
from web.scores.periods import period_keys
from web.store import races

GAMES_AT_ONCE = 200
"""So few that a move never waits long for the lock."""
STANDINGS_AT_ONCE = 2000
SHORTEST_REST_MS, LONGEST_REST_MS = 60_000, DAY_MS // 4


def init_app(app: Flask) -> None:
    """With KEEP_DAYS, a request sets a thread to prune now and then, so no scheduler is needed."""
    if not (days := app.config["KEEP_DAYS"]):
        return
    due = 0

    def prune_and_rest() -> None:
        nonlocal due
        since = now()
        prune(days)
        # A search reads every game, so a large site makes one less often.
        due = now() + min(max(200 * (now() - since), SHORTEST_REST_MS), LONGEST_REST_MS)

    @app.before_request
    def prune_if_due() -> None:
        nonlocal due
        if now() >= due:
            due = now() + SHORTEST_REST_MS
            background.start("Pruning for KEEP_DAYS", prune_and_rest)


def prune(days: int) -> int:
    _drop_old_races()
    is_prunable = (
        (GameRecord.updated_at <= now() - days * DAY_MS)
        & (GameRecord.cells != "")
        & ~NEVER_STARTED
        & ~exists().where(Score.game_id == GameRecord.id)
        & ~exists().where(RaceTry.game_id == GameRecord.id)  # Its race's points come from it.
    )
    count, last = 0, ""
    found = select(GameRecord.id).where(is_prunable).order_by(GameRecord.id).limit(GAMES_AT_ONCE)
    while ids := db.session.scalars(found.where(GameRecord.id > last)).all():
        with _step():
            # Asked again under the lock, since a game can be won meanwhile.
            still = update(GameRecord).where(GameRecord.id.in_(ids), is_prunable)
            emptied = still.values(layout=None, cells="").returning(GameRecord.id)
            pruned = db.session.connection().scalars(emptied).all()
            for table in (LoggedBatch, JudgedMove, PuzzleRecord):
                db.session.execute(delete(table).where(table.game_id.in_(pruned)))
        count, last = count + len(pruned), ids[-1]
    _drop_ended_periods()
    _drop_old_puzzles(days)
    with _step():
        db.session.execute(delete(DeviceCode).where(DeviceCode.expires_at <= now()))
    return count + _drop_unstarted(days)


@contextmanager
def _step() -> Iterator[None]:
    """Resting as long as it took leaves players the lock for half of the time."""
    with transaction():
        start = time.monotonic()
        yield
    time.sleep(time.monotonic() - start)


def _drop_old_races() -> None:
    dropped = races.OLD_RACES_AT_ONCE
    while dropped >= races.OLD_RACES_AT_ONCE:
        with _step():
            dropped = races.drop_old_races()


def _drop_unstarted(days: int) -> int:
    """They have no result to keep. One from the last day may be on someone's screen."""
    is_old = NEVER_STARTED & (GameRecord.updated_at <= now() - max(days, 1) * DAY_MS)
    count = 0
    while ids := db.session.scalars(select(GameRecord.id).where(is_old).limit(GAMES_AT_ONCE)).all():
        with _step():
            still = delete(GameRecord).where(GameRecord.id.in_(ids), is_old)
            count += db.session.connection().execute(still).rowcount
    return count


def _drop_old_puzzles(days: int) -> None:
    """One from a game goes with that game's review, or a solved mistake would come back."""
    is_old = PuzzleRecord.created_at <= now() - max(days, 1) * DAY_MS
    old = select(PuzzleRecord.id).where(is_old, PuzzleRecord.game_id.is_(None))
    some, last = old.order_by(PuzzleRecord.id).limit(GAMES_AT_ONCE), ""
    while ids := db.session.scalars(some.where(PuzzleRecord.id > last)).all():
        with _step():
            db.session.connection().execute(delete(PuzzleRecord).where(PuzzleRecord.id.in_(ids)))
        last = ids[-1]


def _drop_ended_periods() -> None:
    """No page shows the table of a past day, week or month."""
    running = {*period_keys(now()).values(), *period_keys(now() + DAY_MS).values()}
    ended = select(Standing.ranking, Standing.period).where(Standing.period.not_in(running))
    for ranking, period in db.session.execute(ended.distinct()).all():
        of_table = {"ranking": ranking, "period": period}
        some = select(Standing.score_id).filter_by(**of_table).limit(STANDINGS_AT_ONCE)
        removal = delete(Standing).filter_by(**of_table).where(Standing.score_id.in_(some))
        removed = STANDINGS_AT_ONCE
        while removed >= STANDINGS_AT_ONCE:
            with _step():
                removed = db.session.connection().execute(removal).rowcount
