"""Drops the boards and moves of old games, and keeps their results."""

import time
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, exists, func, literal_column, select, update

from game.levels import CUSTOM
from game.sources import Source
from game.view import State
from models import (
    Base,
    GameRecord,
    LoggedBatch,
    PuzzleRecord,
    RaceTry,
    ReviewedMove,
    Score,
    Standing,
    db,
)
from web.clock import DAY_MS, now
from web.database.transactions import transaction
from web.scores.periods import period_keys

GAMES_PER_BATCH = 200
"""Games are pruned in batches, because one large transaction would block moves for seconds."""

# The state is a literal, because a database won't use the partial index for a bound parameter.
NEVER_STARTED = GameRecord.state == literal_column("'ready'")


class PruneCounts(NamedTuple):
    finished: int
    unfinished: int
    unstarted: int
    puzzles: int


def count_prunable(days: int) -> PruneCounts:
    def count(*conditions: ColumnElement[bool]) -> int:
        return db.session.scalars(select(func.count()).where(*conditions)).one()

    prunable = select(GameRecord.id).where(_is_prunable(days))
    return PruneCounts(
        finished=count(_is_prunable(days), GameRecord.state != State.PLAYING),
        unfinished=count(_is_prunable(days), GameRecord.state == State.PLAYING),
        unstarted=count(is_unstarted_for(days)),
        puzzles=count(_is_old_puzzle(days) | PuzzleRecord.game_id.in_(prunable)),
    )


def prune(days: int) -> int:
    """Prune what is older than this, and return the number of games emptied or deleted."""
    count, is_prunable = 0, _is_prunable(days)
    ids = db.session.scalars(select(GameRecord.id).where(is_prunable)).all()
    for first in range(0, len(ids), GAMES_PER_BATCH):
        with transaction():
            start = time.monotonic()
            # The condition is tested again under the lock, since a game can be won meanwhile.
            is_due = GameRecord.id.in_(ids[first : first + GAMES_PER_BATCH]) & is_prunable
            emptied = update(GameRecord).where(is_due).values(layout=None, cells="")
            pruned = db.session.scalars(emptied.returning(GameRecord.id)).all()
            for table in (LoggedBatch, ReviewedMove, PuzzleRecord):
                db.session.execute(delete(table).where(table.game_id.in_(pruned)))
        count += len(pruned)
        time.sleep(time.monotonic() - start)  # Leave the write lock free half of the time.
    # No page shows the high scores of a past day, week or month, so their standings can go.
    running = {*period_keys(now()).values(), *period_keys(now() + DAY_MS).values()}
    delete_rows(Standing, Standing.period.not_in(running))
    delete_rows(PuzzleRecord, _is_old_puzzle(days))
    return count + delete_rows(GameRecord, is_unstarted_for(days))


def delete_rows(table: type[Base], condition: ColumnElement[bool]) -> int:
    with transaction():
        return db.session.connection().execute(delete(table).where(condition)).rowcount


def is_unstarted_for(days: int) -> ColumnElement[bool]:
    """Match old games that were never started. The last day's are spared, as they may be open."""
    cutoff = now() - max(days, 1) * DAY_MS
    return NEVER_STARTED & (GameRecord.created_at <= cutoff) & (GameRecord.updated_at <= cutoff)


def _is_prunable(days: int) -> ColumnElement[bool]:
    is_custom_win = (GameRecord.state == State.WON) & (GameRecord.level == CUSTOM)
    return (
        (GameRecord.updated_at <= now() - days * DAY_MS)
        & (GameRecord.cells != "")
        & ~NEVER_STARTED
        & ~is_custom_win
        & (GameRecord.source != Source.IMPORT)
        & ~exists().where(Score.game_id == GameRecord.id)
        & ~exists().where(RaceTry.game_id == GameRecord.id)  # Its race still links to its replay.
    )


def _is_old_puzzle(days: int) -> ColumnElement[bool]:
    """Match old puzzles. One made from a game stays as long as it, or it would be offered again."""
    is_old = PuzzleRecord.created_at <= now() - max(days, 1) * DAY_MS
    return is_old & PuzzleRecord.game_id.is_(None)
