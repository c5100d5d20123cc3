"""Loads and inserts games, and checks who may see them.

A `find_` function returns None for a missing game, and a `get_` function answers 404.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from flask import abort, g
from sqlalchemy import ColumnElement, bindparam, select

from game.errors import NotAllowed
from game.layout import Layout
from game.levels import DEFAULT_LEVEL, Settings
from game.messages import msg
from game.replay import Recording
from game.sources import Source
from models import GameRecord, LoggedBatch, Score, db
from web.clock import now
from web.database import game_clock
from web.database.transactions import insert_if_new, transaction
from web.i18n import _
from web.identity import SignedOut, clear_cached_player, has_cookie, player_id, was_signed_out
from web.queries.players import ensure_player

UNSTARTED_DAYS = 30
"""A game that was never started is deleted after this many days."""
PLAYED_HERE = GameRecord.source.in_([source for source in Source if source.rules.is_played_here])

# Always refresh a game that the session already holds, since another request may have changed it.
_GAMES = select(GameRecord).execution_options(populate_existing=True)
_FIND = _GAMES.where(GameRecord.id == bindparam("id"))
_LOCK = _FIND.with_for_update(key_share=True)


def find_game(game_id: str, *, lock: bool = False) -> GameRecord | None:
    if not re.fullmatch(r"[0-9a-f]{24}", game_id):
        return None
    if record := db.session.scalar(_LOCK if lock else _FIND, {"id": game_id}):
        record.loaded_at = game_clock.read()
    return record


def find_own_game(game_id: str, *, lock: bool = False) -> GameRecord | None:
    record = find_game(game_id, lock=lock)
    if record and record.player_id != player_id():
        clear_cached_player()  # A merge may just have made the requester the game's owner.
    return record if record and record.player_id == player_id() else None


def list_newest(*conditions: ColumnElement[bool], limit: int, skip: int = 0) -> list[GameRecord]:
    in_order = _GAMES.where(*conditions).order_by(GameRecord.created_at.desc(), GameRecord.id)
    records, now = list(db.session.scalars(in_order.limit(limit).offset(skip))), game_clock.read()
    for record in records:
        record.loaded_at = now
    return records


def insert_game(record: GameRecord) -> None:
    """Insert a game, unless a request with the same id has just done so."""
    ensure_player(record.player_id)
    values = {column.name: getattr(record, column.name) for column in GameRecord.__table__.columns}
    insert_if_new(GameRecord, **values)


def is_own(record: GameRecord) -> bool:
    return record.player_id == player_id()


def is_public(record: GameRecord) -> bool:
    is_shared = record.state.is_over and record.source.rules.is_shared_when_over
    return is_shared and not record.is_secret(min(now(), record.loaded_at))


def allow_scored_games() -> None:
    """Let this request see every game that has a score. The operator's pages call this."""
    g.may_see_scored_games = True


def _is_visible(record: GameRecord) -> bool:
    if is_own(record) or is_public(record):
        return True
    scored = select(Score.id).filter_by(game_id=record.id)
    return "may_see_scored_games" in g and db.session.scalar(scored) is not None


def get_visible_game(game_id: str, *, lock: bool = False) -> GameRecord:
    if own := find_own_game(game_id, lock=lock):
        return own
    record = find_game(game_id, lock=lock)
    return record if record and _is_visible(record) else _not_found()


def get_finished_game(game_id: str) -> GameRecord:
    """Return a finished game whose replay the requester may watch."""
    record = get_game_for_analysis(game_id)
    if record.is_layout_secret:
        refuse_if_secret(record)
    return record


def get_game_for_analysis(game_id: str, *, lock: bool = False) -> GameRecord:
    """Return a finished game that the requester may see, even if its layout is still secret.

    A race try that ran out of time counts as finished, and anyone may see it.
    """
    record = find_game(game_id, lock=lock)
    if not (record and (record.ran_out_of_time or _is_visible(record))):
        _not_found()
    if record.is_in_running_round:
        refuse_if_secret(record)
    _final_layout(record)
    return record


def load_recording(record: GameRecord, until: int | None = None) -> Recording:
    """Return the game's log, or its first `until` moves."""
    if record.is_layout_secret:
        refuse_if_secret(record)
    return load_secret_recording(record, until)


def refuse_if_secret(record: GameRecord) -> None:
    """Refuse if others are still competing on this layout, even when the requester has won it."""
    if record.is_in_running_round:
        raise NotAllowed(msg("This board stays secret until the round is over."))
    if record.is_on_todays_board:
        raise NotAllowed(msg("This daily board stays secret until midnight UTC."))


def load_secret_recording(record: GameRecord, until: int | None = None) -> Recording:
    """Return the game's log even if its layout is secret. The caller must not show the layout."""
    layout, until = _final_layout(record), record.moves if until is None else until
    log = select(LoggedBatch.clock_ms, LoggedBatch.moves).filter_by(game_id=record.id)
    log = log.where(LoggedBatch.first_move <= until).order_by(LoggedBatch.first_move)
    batches = [(ms, moves) for ms, moves in db.session.execute(log)]
    return Recording(layout, record.start, batches).first_moves(until)


def _final_layout(record: GameRecord) -> Layout:
    game = record.load()
    if not ((game.state.is_over or record.ran_out_of_time) and game.layout):
        raise NotAllowed(msg("This game isn’t over yet."))
    return game.layout


def get_own_game(game_id: str, *, lock: bool = False) -> GameRecord:
    return find_own_game(game_id, lock=lock) or _not_found()


@contextmanager
def edit_own_game(game_id: str) -> Iterator[GameRecord]:
    """Lock and yield the requester's game, and commit what the block does to it."""
    with transaction():
        yield get_own_game(game_id, lock=True)


def find_latest_game(*conditions: ColumnElement[bool]) -> GameRecord | None:
    return next(iter(list_newest(GameRecord.player_id == player_id(), *conditions, limit=1)), None)


def get_last_settings() -> Settings:
    chosen = [source for source in Source if source.rules.is_players_choice]
    record = find_latest_game(GameRecord.source.in_(chosen))
    return record.settings if record else DEFAULT_LEVEL.settings()


def _not_found() -> NoReturn:
    if was_signed_out():
        raise SignedOut(
            _(
                "This browser was signed out from another of your devices. Your games are safe. "
                "To play on here, link it again with a code."
            )
        )
    if has_cookie():
        why = _(
            "There is no such game of yours. It may have been deleted, or this browser signed out. "
            "Someone else’s game is hidden until it is over, and a daily one until midnight UTC."
        )
    else:
        why = _(
            "There is no such game of yours. Your browser sent no cookie, and games are "
            "known by one. If cookies are blocked, allow them for this site."
        )
    abort(404, why)
