"""Finding games, and checking who may have them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from flask import abort
from sqlalchemy import ColumnElement, bindparam, select, update

from game.errors import NotAllowed
from game.levels import BEGINNER, Settings
from game.replay import Recording
from models import GameRecord, LoggedBatch, Player, Unranked, db
from web.core.clock import now
from web.core.db.prepared import Prepared
from web.core.db.transactions import insert_if_new, transaction
from web.core.http.identity import player_id

_COLUMNS = GameRecord.__table__.columns.keys()
_CHANGING = (
    *("unranked", "state", "moves", "clock_ms", "updated_at"),
    *("bbbv", "bbbv_cleared", "layout", "cells"),
)
_IS_IT = GameRecord.id == bindparam("key")
_BY_ID = select(GameRecord.__table__).where(_IS_IT)
_FIND = Prepared(lambda dialect: _BY_ID.compile(dialect=dialect))
_LOCK = Prepared(lambda dialect: _BY_ID.with_for_update(key_share=True).compile(dialect=dialect))
_SAVE = Prepared(
    lambda dialect: update(GameRecord).where(_IS_IT).compile(dialect=dialect, column_keys=_CHANGING)
)


def find(game_id: str, *, lock: bool = False) -> GameRecord | None:
    """The session doesn't watch the record: `save` is what writes it."""
    if not re.fullmatch(r"[0-9a-f]{24}", game_id):
        return None
    rows = (_LOCK if lock else _FIND).run(db.session.connection(), {"key": game_id}).fetchall()
    return GameRecord.of_row(zip(_COLUMNS, rows[0], strict=True)) if rows else None


def add(record: GameRecord) -> None:
    """Insert a game, unless a twin request has just done so."""
    insert_if_new(Player, id=record.player_id)
    insert_if_new(GameRecord, **record.row(_COLUMNS))


def save(record: GameRecord) -> None:
    _SAVE.run(db.session.connection(), {"key": record.id, **record.row(_CHANGING)})


def is_own(record: GameRecord) -> bool:
    return record.player_id == player_id()


def is_public(record: GameRecord) -> bool:
    return record.state.is_over and not record.is_secret(now())


def visible_game(game_id: str, *, lock: bool = False) -> GameRecord:
    record = find(game_id, lock=lock)
    return record if record and (is_own(record) or is_public(record)) else _not_found()


def recording_of(record: GameRecord) -> Recording:
    game = record.load()
    if not (game.state.is_over and game.layout):
        raise NotAllowed("This game isn’t over yet.")
    log = select(LoggedBatch.clock_ms, LoggedBatch.moves).filter_by(game_id=record.id)
    batches = db.session.execute(log.order_by(LoggedBatch.first_move))
    return Recording(game.layout, game.start, [(ms, moves) for ms, moves in batches])


def own_game(game_id: str, *, lock: bool = False) -> GameRecord:
    record = find(game_id, lock=lock)
    return record if record and is_own(record) else _not_found()


@contextmanager
def changing(game_id: str) -> Iterator[GameRecord]:
    """The player's own game, locked until what the block does to it is committed."""
    with transaction():
        record = own_game(game_id, lock=True)
        yield record
        save(record)


def latest_game(*conditions: ColumnElement[bool]) -> GameRecord | None:
    own = select(GameRecord).where(GameRecord.player_id == player_id(), *conditions)
    return db.session.scalar(own.order_by(GameRecord.created_at.desc()).limit(1))


def last_settings() -> Settings:
    """What the player last chose. A given or daily board is no choice of settings."""
    record = latest_game(
        GameRecord.unranked.is_distinct_from(Unranked.GIVEN), GameRecord.day.is_(None)
    )
    return record.settings if record else BEGINNER.settings()


def _not_found() -> NoReturn:
    abort(
        404,
        "There is no such game of yours. It may have been deleted, or be someone else’s that "
        "isn’t over yet or is on today’s daily board.",
    )
