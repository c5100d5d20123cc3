"""Drops the boards and moves of old games, and keeps their results."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, delete, exists, func, literal_column, select, update
from sqlalchemy.orm import InstrumentedAttribute

from game.levels import LEVELS
from game.sources import Source
from game.view import State
from models import GameRecord, JudgedMove, LoggedBatch, PuzzleRecord, RaceTry, Score, Standing, db
from web.core.clock import DAY_MS, now
from web.core.db.transactions import transaction
from web.scores.periods import period_keys

GAMES_AT_ONCE = 200
"""So few that a move never waits long for the lock."""
STANDINGS_AT_ONCE = 2000

# Spelled out, because a database uses a partial index only for a literal.
NEVER_STARTED = GameRecord.state == literal_column("'ready'")


class Preview(NamedTuple):
    """How many of each kind pruning would take."""

    finished: int
    unfinished: int
    unstarted: int
    puzzles: int


def preview(days: int) -> Preview:
    prunable = select(GameRecord.id).where(_is_prunable(days))
    is_unfinished = GameRecord.state == State.PLAYING
    games = select(func.count().filter(~is_unfinished), func.count().filter(is_unfinished))
    finished, unfinished = db.session.execute(games.where(_is_prunable(days))).one()
    unstarted = select(func.count()).where(is_unstarted_for(days))
    puzzles = select(func.count()).where(_is_old_puzzle(days) | PuzzleRecord.game_id.in_(prunable))
    return Preview(
        finished,
        unfinished,
        db.session.scalars(unstarted).one(),
        db.session.scalars(puzzles).one(),
    )


def prune(days: int) -> int:
    """Prune what is older than this, and return the number of games emptied or deleted."""
    is_prunable = _is_prunable(days)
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
    delete_in_steps(PuzzleRecord.id, _is_old_puzzle(days))
    return count + delete_in_steps(GameRecord.id, is_unstarted_for(days))


def delete_in_steps(
    key: InstrumentedAttribute[Any], condition: ColumnElement[bool], at_once: int = GAMES_AT_ONCE
) -> int:
    """Delete the matching rows of the key's table in short transactions, and return how many."""
    count = 0
    while keys := db.session.scalars(select(key).where(condition).limit(at_once)).all():
        with _step():
            # A locked row is in use, or another process is deleting it. It can wait for next time.
            free = select(key).where(key.in_(keys), condition).with_for_update(skip_locked=True)
            removal = delete(key.class_).where(key.in_(db.session.scalars(free).all()))
            deleted = db.session.connection().execute(removal).rowcount
        if not deleted:
            break
        count += deleted
    return count


def is_unstarted_for(days: int) -> ColumnElement[bool]:
    """Match old games that were never started. One from the last day may be on a screen."""
    cutoff = now() - max(days, 1) * DAY_MS
    return NEVER_STARTED & (GameRecord.created_at <= cutoff) & (GameRecord.updated_at <= cutoff)


def _is_prunable(days: int) -> ColumnElement[bool]:
    is_custom_win = (GameRecord.state == State.WON) & GameRecord.level.not_in(list(LEVELS))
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
    """A puzzle from a game goes only with that game, or a solved mistake would come back."""
    is_old = PuzzleRecord.created_at <= now() - max(days, 1) * DAY_MS
    return is_old & PuzzleRecord.game_id.is_(None)


@contextmanager
def _step() -> Iterator[None]:
    """Run a transaction, then rest for as long, which leaves players the lock half of the time."""
    with transaction():
        start = time.monotonic()
        yield
    time.sleep(time.monotonic() - start)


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
