"""The one way in which a game is loaded and saved.

It goes around the ORM's session, through prepared statements, because every move does both. A
record remembers the row that it was loaded from, and `save` writes each column that differs.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, select, update

from models import GameRecord, db
from web.core.db import shared_clock
from web.core.db.prepared import Prepared
from web.core.db.transactions import insert_if_new
from web.core.http.identity import PLAYER_OF_DEVICE, device_id, player_id, remember_player
from web.store.players import is_present, keep_player, note_outcome

_COLUMNS = GameRecord.__table__.columns.keys()
_IS_IT = GameRecord.id == bindparam("key")
_ALL = select(GameRecord.__table__).where(is_present(GameRecord.player_id))


def _with_clock(row: Select[Any]) -> Prepared:
    """The clock is read outside the subquery, and so after any wait for the row's lock."""
    inner = row.subquery()
    return Prepared(
        lambda dialect: select(inner, shared_clock.column(dialect), PLAYER_OF_DEVICE).compile(
            dialect=dialect
        )
    )


_FIND = _with_clock(_ALL.where(_IS_IT))
_LOCK = _with_clock(_ALL.where(_IS_IT).with_for_update(key_share=True))


def find(game_id: str, *, lock: bool = False) -> GameRecord | None:
    row = _row(game_id, "", lock=lock)
    return _record(row[:-1]) if row else None


def find_own(game_id: str, *, lock: bool = False) -> GameRecord | None:
    """The same query tells whose the sender's device is, so a move needs no other."""
    if not (row := _row(game_id, device_id(), lock=lock)):
        return None
    record = _record(row[:-1])
    # After a wait for a merge, PostgreSQL gives the game's new player but the device's old one.
    remember_player(row[-1] if row[-1] == record.player_id else None)
    return record if record.player_id == player_id() else None


def newest(*conditions: ColumnElement[bool], limit: int, skip: int = 0) -> list[GameRecord]:
    connection = db.session.connection()
    found = _ALL.add_columns(shared_clock.column(connection.dialect)).where(*conditions)
    in_order = found.order_by(GameRecord.created_at.desc(), GameRecord.id)
    return [_record(row) for row in connection.execute(in_order.limit(limit).offset(skip))]


def add(record: GameRecord) -> None:
    """Insert a game, unless a request with the same id has just done so."""
    keep_player(record.player_id)
    insert_if_new(GameRecord, **record.row(_COLUMNS))


def save(record: GameRecord) -> None:
    if changed := record.take_changes(_COLUMNS):
        _update(*changed).execute({"key": record.id, **record.row(changed)})
        if "state" in changed or "unranked" in changed:
            note_outcome(record)


def _row(game_id: str, device: str, *, lock: bool) -> Sequence[Any] | None:
    if not re.fullmatch(r"[0-9a-f]{24}", game_id):
        return None
    rows = (_LOCK if lock else _FIND).execute({"key": game_id, "device": device}).fetchall()
    return rows[0] if rows else None


def _record(row: Sequence[Any]) -> GameRecord:
    record = GameRecord.of_row(zip(_COLUMNS, row[:-1], strict=True))
    record.loaded_at = shared_clock.reading(row[-1])
    return record


@cache
def _update(*columns: str) -> Prepared:
    statement = update(GameRecord).where(_IS_IT)
    return Prepared(lambda dialect: statement.compile(dialect=dialect, column_keys=columns))
