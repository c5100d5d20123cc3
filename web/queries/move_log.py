"""Writes a game's log, which has a row for each batch of moves. Callers hold the game's lock."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, insert, select, update

from game.moves import Move
from game.replay import Recording
from models import GameRecord, LoggedBatch, db
from web.database.transactions import insert_if_new

_AMONG = select(LoggedBatch.id).where(
    LoggedBatch.game_id == bindparam("game"), LoggedBatch.id.in_(bindparam("ids", expanding=True))
)


def add_batch(record: GameRecord, batch_id: str, moves: Sequence[Move]) -> bool:
    """Log moves that are about to be played. Return False if this batch is in the log already."""
    return insert_if_new(
        LoggedBatch,
        game_id=record.id,
        id=batch_id,
        first_move=record.moves + 1,
        clock_ms=record.elapsed_ms(record.loaded_at),
        moves=_as_text(moves),
    )


def add_recording(game_id: str, recording: Recording) -> None:
    """Log all the moves of a game that arrives already played, such as an import."""
    rows, first = [], 1
    for ms, moves in recording.batches:
        # The space keeps these ids from clashing with any that a page can send.
        row = {"id": f"from {first}", "first_move": first, "clock_ms": ms, "moves": moves}
        rows.append({"game_id": game_id, **row})
        first += len(moves.split())
    if rows:
        db.session.execute(insert(LoggedBatch), rows)


def find_logged_ids(record: GameRecord, batch_ids: Sequence[str]) -> set[str]:
    found = db.session.connection().scalars(_AMONG, {"game": record.id, "ids": batch_ids})
    return set(found)


def trim_batch(record: GameRecord, batch_id: str, played: Sequence[Move]) -> None:
    """Cut a logged batch down to the moves that were played, as when the game ended partway."""
    change = update(LoggedBatch).values(moves=_as_text(played)) if played else delete(LoggedBatch)
    db.session.connection().execute(change.filter_by(game_id=record.id, id=batch_id))


def _as_text(moves: Sequence[Move]) -> str:
    return " ".join(map(str, moves))
