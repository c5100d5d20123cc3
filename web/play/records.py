"""Finding games, and checking who may have them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from flask import abort
from sqlalchemy import ColumnElement, bindparam, select, update

from game.levels import BEGINNER, Settings
from models import GameRecord, Player, Unranked, db
from web.database import insert_if_new, transaction
from web.identity import player_id

# Games are loaded and saved without the ORM's unit of work, which doubled the cost of a move.
_BY_ID = select(GameRecord.__table__).where(GameRecord.id == bindparam("key"))
_LOCKED = _BY_ID.with_for_update(key_share=True)
_UPDATE = update(GameRecord).where(GameRecord.id == bindparam("key"))
_CHANGING = (
    *("unranked", "state", "moves", "clock_ms", "updated_at"),
    *("bbbv", "bbbv_cleared", "layout", "cells"),
)


def find(game_id: str, *, lock: bool = False) -> GameRecord | None:
    if not re.fullmatch(r"[0-9a-f]{24}", game_id):
        return None
    row = db.session.connection().execute(_LOCKED if lock else _BY_ID, {"key": game_id}).first()
    return GameRecord(**row._asdict()) if row else None


def add(record: GameRecord) -> None:
    """Insert a game, unless a twin request has just done so."""
    insert_if_new(Player, id=record.player_id)
    columns = GameRecord.__table__.columns.keys()
    insert_if_new(GameRecord, **{name: getattr(record, name) for name in columns})


def save(record: GameRecord) -> None:
    values = {name: getattr(record, name) for name in _CHANGING}
    db.session.connection().execute(_UPDATE, {"key": record.id, **values})


def is_own(record: GameRecord) -> bool:
    return record.player_id == player_id()


def is_public(record: GameRecord) -> bool:
    return record.state.is_over


def visible_game(game_id: str) -> GameRecord:
    record = find(game_id)
    return record if record and (is_own(record) or is_public(record)) else _not_found()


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
    """What the player last chose. A given board is no choice of settings."""
    record = latest_game(GameRecord.unranked.is_distinct_from(Unranked.GIVEN))
    return record.settings if record else BEGINNER.settings()


def _not_found() -> NoReturn:
    abort(404, "There is no such game of yours. Until a game is over, only its player can open it.")
