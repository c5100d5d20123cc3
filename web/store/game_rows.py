"""The one way in which a game is loaded and saved.

It goes around the ORM's session, through prepared statements, because every move does both. A
record remembers the row that it was loaded from, and `save` writes each column that differs.
"""

import re
from functools import cache

from sqlalchemy import ColumnElement, bindparam, select, update

from models import GameRecord, Player, db
from web.core.db.prepared import Prepared
from web.core.db.transactions import insert_if_new

_COLUMNS = GameRecord.__table__.columns.keys()
_IS_IT = GameRecord.id == bindparam("key")
_ALL = select(GameRecord.__table__)
_FIND = Prepared(lambda dialect: _ALL.where(_IS_IT).compile(dialect=dialect))
_LOCK = Prepared(
    lambda dialect: _ALL.where(_IS_IT).with_for_update(key_share=True).compile(dialect=dialect)
)


def find(game_id: str, *, lock: bool = False) -> GameRecord | None:
    if not re.fullmatch(r"[0-9a-f]{24}", game_id):
        return None
    rows = (_LOCK if lock else _FIND).run(db.session.connection(), {"key": game_id}).fetchall()
    return GameRecord.of_row(zip(_COLUMNS, rows[0], strict=True)) if rows else None


def newest(*conditions: ColumnElement[bool], limit: int, skip: int = 0) -> list[GameRecord]:
    in_order = _ALL.where(*conditions).order_by(GameRecord.created_at.desc(), GameRecord.id)
    rows = db.session.connection().execute(in_order.limit(limit).offset(skip))
    return [GameRecord.of_row(zip(_COLUMNS, row, strict=True)) for row in rows]


def add(record: GameRecord) -> None:
    """Insert a game, unless a request with the same id has just done so."""
    insert_if_new(Player, id=record.player_id)
    insert_if_new(GameRecord, **record.row(_COLUMNS))


def save(record: GameRecord) -> None:
    if changed := record.take_changes(_COLUMNS):
        _update(*changed).run(db.session.connection(), {"key": record.id, **record.row(changed)})


@cache
def _update(*columns: str) -> Prepared:
    statement = update(GameRecord).where(_IS_IT)
    return Prepared(lambda dialect: statement.compile(dialect=dialect, column_keys=columns))
