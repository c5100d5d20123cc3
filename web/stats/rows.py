"""The games that count in the statistics, and reading many of them quickly."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, select, type_coerce
from sqlalchemy.types import NullType

from game.sources import Source
from game.view import State
from models import GameRecord, db
from web.core.db import shared_clock


class Row(NamedTuple):
    """Some of a game's columns, as the driver gives them."""

    id: str
    level: str
    variant: str
    no_guess: int
    width: int
    height: int
    positive_mines: int
    negative_mines: int
    source: str
    unranked: str | None
    day: str | None
    state: str
    created_at: int
    updated_at: int
    clock_ms: int
    moves: int
    turned_flags: int
    bbbv: int
    """Only once it is over."""
    is_sealed: bool | None = False


def counted_games(player_id: str) -> tuple[ColumnElement[bool], ...]:
    sources = [source for source in Source if source.rules.counts_in_statistics]
    return (
        GameRecord.player_id == player_id,
        GameRecord.state != State.READY,
        GameRecord.source.in_(sources),
    )


def is_sealed() -> ColumnElement[bool]:
    """`StoredGame.is_in_running_round` as SQL, by what the same clock reads now."""
    timed = [source for source in Source if source.rules.is_timed]
    return and_(GameRecord.source.in_(timed), GameRecord.secret_until > shared_clock.read())


def read_rows(player_id: str, after: int | None) -> Iterator[Row]:
    """Oldest first. No type converts the values, which saves much of the time of a first visit."""
    stored = (getattr(GameRecord, name) for name in Row._fields[:-1])
    columns = (type_coerce(column, NullType()) for column in (*stored, is_sealed()))
    found = select(*columns).where(*counted_games(player_id), GameRecord.created_at > (after or -1))
    in_order = found.order_by(GameRecord.created_at).execution_options(yield_per=1000)
    return map(Row._make, db.session.connection().execute(in_order))
