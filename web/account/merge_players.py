"""Merges two players into one. The caller opens a transaction and calls `lock_with_games` first."""

from typing import Any

from sqlalchemy import Column, delete, func, select, update

from game.sources import Unranked
from game.view import State
from models import Base, GameRecord, LessonProgress, Player, PuzzleProgress, Score, Standing, db
from web.queries.daily_attempts import is_attempt_by
from web.queries.players import before_merge
from web.scores.save_scores import rebuild_standings


def merge(first: Player, second: Player) -> None:
    """Move all of one player's data to the other. If both have a name, the first one's is kept."""
    both = first.id, second.id
    # Players never see their id, so keep the one with more games and move fewer rows.
    games = select(func.count()).select_from(GameRecord)
    sizes = [db.session.scalars(games.filter_by(player_id=owner)).one() for owner in both]
    kept, gone = (first, second) if sizes[0] >= sizes[1] else (second, first)
    named = first if first.name else second
    kept.name, kept.named_at = named.name, named.named_at
    kept.is_blocked = first.is_blocked or second.is_blocked
    _keep_first_attempts(both)
    db.session.execute(delete(Standing).filter_by(player_id=gone.id))
    _keep_furthest_lessons(both)
    _merge_puzzle_progress(both)
    before_merge.send(both)
    db.session.flush()
    for owner in _owner_columns():
        moving = update(owner.table).where(owner == gone.id).values({owner: kept.id})
        db.session.execute(moving)
    db.session.delete(gone)
    rebuild_standings(kept.id)


def _owner_columns() -> list[Column[Any]]:
    """Return every column that refers to a player, so that a new table is merged as well."""
    keys = (key for table in Base.metadata.sorted_tables for key in table.foreign_keys)
    return [key.parent for key in keys if key.column.table.name == "players"]


def count_shared_daily_boards(both: tuple[str, str]) -> int:
    pairs = _pair_daily_attempts(both)
    return sum(all(each.state is not State.READY for each in pair) for pair in pairs)


def _pair_daily_attempts(both: tuple[str, str]) -> list[tuple[GameRecord, GameRecord]]:
    """Return the two attempts at each daily board that both players have opened."""
    first, second = (
        {game.day: game for game in db.session.scalars(select(GameRecord).where(attempts))}
        for attempts in map(is_attempt_by, both)
    )
    return [(first[day], second[day]) for day in first.keys() & second.keys()]


def _keep_first_attempts(both: tuple[str, str]) -> None:
    """Where both players tried a daily board, keep only the earlier attempt ranked."""
    for pair in _pair_daily_attempts(both):
        # Opening a board reveals nothing, so an attempt counts from its first click.
        _, later = sorted(pair, key=lambda it: (it.begun_at is None, it.begun_at or it.created_at))
        if later.begun_at is None:  # Playing it later would reveal the ranked attempt's mines.
            db.session.delete(later)
        else:
            later.unranked = Unranked.SECOND_ATTEMPT
            db.session.execute(delete(Score).filter_by(game_id=later.id))


def _keep_furthest_lessons(both: tuple[str, str]) -> None:
    theirs = select(LessonProgress).where(LessonProgress.player_id.in_(both))
    seen = set()
    for progress in db.session.scalars(theirs.order_by(LessonProgress.solved.desc())).all():
        if progress.lesson in seen:
            db.session.delete(progress)
        seen.add(progress.lesson)


def _merge_puzzle_progress(both: tuple[str, str]) -> None:
    """Add up the solved puzzles, and keep the higher grade with its current streak."""
    theirs = select(PuzzleProgress).where(PuzzleProgress.player_id.in_(both))
    lowest_first = theirs.order_by(PuzzleProgress.grade, PuzzleProgress.streak)
    learners = db.session.scalars(lowest_first).all()
    if len(learners) == len(both):
        lower, higher = learners
        higher.solved += lower.solved
        higher.longest_streak = max(higher.longest_streak, lower.longest_streak)
        db.session.delete(lower)
