"""Making one player of two. The caller holds a transaction, and has called `lock_with_games`."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Column, ColumnElement, delete, func, select, update

from game.sources import Unranked
from game.view import State
from models import (
    Base,
    GameRecord,
    Learner,
    LessonProgress,
    Player,
    Score,
    Standing,
    db,
)
from web.scores.saving import rebuild_standings
from web.store import games
from web.store.attempts import are_attempts_of
from web.store.players import before_merge


def merge(first: Player, second: Player) -> None:
    """If both have a name, the first one's stays."""
    both = first.id, second.id
    # No one sees which id remains, so the shorter history moves.
    kept, gone = sorted((first, second), key=lambda player: -count_games(player.id))
    named = first if first.name else second
    kept.name, kept.named_at = named.name, named.named_at
    kept.is_blocked = first.is_blocked or second.is_blocked
    db.session.flush()
    _keep_first_attempts(both)
    db.session.execute(delete(Standing).filter_by(player_id=gone.id))
    _keep_furthest_lessons(both)
    _add_up_puzzles(both)
    before_merge.send(both)
    db.session.flush()
    for owner in _owner_columns():
        moving = update(owner.table).where(owner == gone.id).values({owner: kept.id})
        db.session.connection().execute(moving)
    db.session.delete(gone)
    rebuild_standings(kept.id)


def _owner_columns() -> Iterator[Column[Any]]:
    """Read from the schema, so that a new table's rows move too, and aren't deleted."""
    tables = Base.metadata.tables
    for table in Base.metadata.sorted_tables:
        yield from (key.parent for key in table.foreign_keys if key.references(tables["players"]))


def count_games(owner: str) -> int:
    count = select(func.count()).where(GameRecord.player_id == owner)
    return db.session.execute(count).scalar_one()


def count_days_begun_by(both: tuple[str, str]) -> int:
    return len(_rival_attempts(both, GameRecord.state != State.READY))


def _rival_attempts(both: tuple[str, str], *conditions: ColumnElement[bool]) -> list[list[str]]:
    """Their ids, for each daily board at which both have one."""
    by_day = defaultdict[str | None, list[str]](list)
    for owner in both:
        attempts = select(GameRecord.day, GameRecord.id).where(are_attempts_of(owner), *conditions)
        for day, game_id in db.session.execute(attempts):
            by_day[day].append(game_id)
    return [ids for ids in by_day.values() if len(ids) > 1]


def _keep_first_attempts(both: tuple[str, str]) -> None:
    """The later one stays as an unranked game, if it was begun at all."""
    for ids in _rival_attempts(both):
        records = filter(None, (games.find(game_id, lock=True) for game_id in ids))
        for later in sorted(records, key=_order_of_beginning)[1:]:
            _give_up(later)


def _give_up(attempt: GameRecord) -> None:
    if attempt.begun_at is None:  # Or it could show the mines of the one that counts.
        db.session.connection().execute(delete(GameRecord).filter_by(id=attempt.id))
    else:
        attempt.unranked = Unranked.SECOND_ATTEMPT
        db.session.connection().execute(delete(Score).filter_by(game_id=attempt.id))


def _order_of_beginning(record: GameRecord) -> tuple[bool, int]:
    """Opening the board shows nothing of it. An attempt begins with its first click."""
    return record.begun_at is None, record.begun_at or record.created_at


def _keep_furthest_lessons(both: tuple[str, str]) -> None:
    theirs = select(LessonProgress).where(LessonProgress.player_id.in_(both))
    seen = set()
    for progress in db.session.scalars(theirs.order_by(LessonProgress.solved.desc())).all():
        if progress.lesson in seen:
            db.session.delete(progress)
        seen.add(progress.lesson)


def _add_up_puzzles(both: tuple[str, str]) -> None:
    """The higher grade stays, with its running streak."""
    theirs = select(Learner).where(Learner.player_id.in_(both))
    learners = db.session.scalars(theirs.order_by(Learner.grade, Learner.streak)).all()
    if len(learners) == len(both):
        lower, higher = learners
        higher.solved += lower.solved
        higher.longest_streak = max(higher.longest_streak, lower.longest_streak)
        db.session.delete(lower)
