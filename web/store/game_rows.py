"""Loads and adds games. Each loaded game notes the time on the shared clock."""

import re

from sqlalchemy import ColumnElement, bindparam, select

from models import GameRecord, db
from web.core.db import shared_clock
from web.core.db.transactions import insert_if_new
from web.core.http.identity import forget_player, player_id
from web.store.players import keep_player

# Another request may have moved since this session last read the game, so its values are replaced.
_GAMES = select(GameRecord).execution_options(populate_existing=True)
_FIND = _GAMES.where(GameRecord.id == bindparam("id"))
_LOCK = _FIND.with_for_update(key_share=True)


def find(game_id: str, *, lock: bool = False) -> GameRecord | None:
    if not re.fullmatch(r"[0-9a-f]{24}", game_id):
        return None
    if record := db.session.scalar(_LOCK if lock else _FIND, {"id": game_id}):
        record.loaded_at = shared_clock.read()
    return record


def find_own(game_id: str, *, lock: bool = False) -> GameRecord | None:
    record = find(game_id, lock=lock)
    if record and record.player_id != player_id():
        forget_player()  # The sender may have been merged into the game's player meanwhile.
    return record if record and record.player_id == player_id() else None


def newest(*conditions: ColumnElement[bool], limit: int, skip: int = 0) -> list[GameRecord]:
    in_order = _GAMES.where(*conditions).order_by(GameRecord.created_at.desc(), GameRecord.id)
    records, now = list(db.session.scalars(in_order.limit(limit).offset(skip))), shared_clock.read()
    for record in records:
        record.loaded_at = now
    return records


def add(record: GameRecord) -> None:
    """Insert a game, unless a request with the same id has just done so."""
    keep_player(record.player_id)
    values = {column.name: getattr(record, column.name) for column in GameRecord.__table__.columns}
    insert_if_new(GameRecord, **values)
