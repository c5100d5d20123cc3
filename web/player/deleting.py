"""Deleting a player: hidden at once, and then removed in short steps."""

from flask import has_request_context
from sqlalchemy import delete, exists, select, tuple_

from models import (
    Device,
    DeviceCode,
    GameRecord,
    JudgedMove,
    LoggedBatch,
    Player,
    PuzzleRecord,
    Standing,
    db,
)
from web.core.db.transactions import transaction
from web.core.http.identity import confirm_player
from web.store.players import before_delete, locked

GAMES_AT_ONCE = 200
ROWS_AT_ONCE = 2000


def hide(player_id: str) -> None:
    with transaction():
        if player := locked(player_id, to_delete=True):
            player.is_deleted = True
            player.name = player.naming = player.naming_from = player.named_at = None
            for table in (Device, DeviceCode):
                db.session.execute(delete(table).filter_by(player_id=player_id))
        elif has_request_context():
            confirm_player()  # A merge may just have moved all that was to be deleted.


def remove_some(player: Player) -> bool:
    """One step, under the player's lock. Says whether more is left."""
    before_delete.send(player.id)
    db.session.flush()
    connection = db.session.connection()
    # Standings go first, since other players' ranks count them.
    key = Standing.player_id, Standing.ranking, Standing.period, Standing.name_key
    some = select(*key).filter_by(player_id=player.id).limit(ROWS_AT_ONCE)
    if connection.execute(delete(Standing).where(tuple_(*key).in_(some))).rowcount == ROWS_AT_ONCE:
        return True
    puzzles = select(PuzzleRecord.id).filter_by(player_id=player.id).limit(ROWS_AT_ONCE)
    unlocked = PuzzleRecord.id.in_(puzzles.with_for_update(skip_locked=True))
    if connection.execute(delete(PuzzleRecord).where(unlocked)).rowcount >= ROWS_AT_ONCE:
        return True
    is_own = GameRecord.player_id == player.id
    # A locked game is left for a later step: its move may be waiting for the player's lock.
    free = select(GameRecord.id).where(is_own).with_for_update(skip_locked=True)
    ids = connection.scalars(free.order_by(GameRecord.created_at).limit(GAMES_AT_ONCE)).all()
    for table, part in (LoggedBatch, LoggedBatch.id), (JudgedMove, JudgedMove.move):
        rows = select(table.game_id, part).where(table.game_id.in_(ids)).limit(ROWS_AT_ONCE)
        removal = delete(table).where(tuple_(table.game_id, part).in_(rows))
        if connection.execute(removal).rowcount == ROWS_AT_ONCE:
            return True
    connection.execute(delete(GameRecord).where(GameRecord.id.in_(ids)))  # With their scores.
    if connection.scalar(select(exists().where(is_own))):
        return True
    db.session.delete(player)  # With their progress in lessons and puzzles.
    return False
