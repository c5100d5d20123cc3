from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, and_, select

from game.sources import Source, Unranked
from game.view import State
from models import GameRecord
from web.database import game_clock
from web.queries.listed_level import LISTED_LEVEL

FINISHED, UNFINISHED = (State.WON, State.LOST), (State.PLAYING, State.PAUSED)


class GameRow(NamedTuple):
    """A game without its board. Reading this tuple is three times as fast as SQLAlchemy's row."""

    id: str
    created_at: int
    updated_at: int
    source: Source
    day: str | None
    unranked: Unranked | None
    level: str
    variant: str
    no_guess: bool
    width: int
    height: int
    positive_mines: int
    negative_mines: int
    state: State
    clock_ms: int
    moves: int
    turned_flags: int
    bbbv: int
    bbbv_cleared: int


def counts_in_stats(player_id: str) -> tuple[ColumnElement[bool], ...]:
    sources = [source for source in Source if source.rules.counts_in_statistics]
    return (
        GameRecord.player_id == player_id,
        GameRecord.state != State.READY,
        GameRecord.source.in_(sources),
    )


def select_games(player_id: str) -> Select[*tuple[Any, ...]]:
    columns = {name: getattr(GameRecord, name) for name in GameRow._fields}
    games = select(*(columns | {"level": LISTED_LEVEL}).values())
    return games.where(*counts_in_stats(player_id)).order_by(GameRecord.created_at, GameRecord.id)


def is_in_running_round() -> ColumnElement[bool]:
    """Match the tries of running race rounds, as `StoredGame.is_in_running_round` does."""
    timed = [source for source in Source if source.rules.has_deadline]
    return and_(GameRecord.source.in_(timed), GameRecord.secret_until > game_clock.read())
