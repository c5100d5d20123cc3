"""Keeping the summaries of a player's older games, so that a page reads only the newer ones.

A tally can be worked out from the games. Setting `Player.tallied_until` to NULL discards it.
"""

import json
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import select
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from models import Player, Tally, db
from web.core.db.transactions import transaction
from web.store.players import locked

FORMAT = 1
"""Raise it when games are to be counted in another way, and every tally is made again."""
_KNOWN_KIND = 6
_KNOWN_VALUES = (
    *("games", "wins", "streak", "longest_streak", "win_count", "times", "best_ms"),
    *("timed_wins", "speed_sum", "efficiency_sum"),
)

Entry: TypeAlias = tuple[Sequence[Any], dict[str, Any]]
"""The fields of a kind of game, and those of its summary."""


class Tallied(NamedTuple):
    revision: int
    until: int | None
    summaries: str
    extras: str | None = None


def load(player_id: str) -> Tallied | None:
    """None for a player who has nothing to count."""
    found = select(Player.revision, Player.tallied_until, Tally.summaries, Tally.extras)
    found = found.outerjoin(Tally)
    row = db.session.execute(found.where(Player.id == player_id, ~Player.is_deleted)).first()
    if row is None:
        return None
    holds = row.tallied_until and row.summaries
    return Tallied(*row) if holds else Tallied(row.revision, None, "[]")


def save(player_id: str, tallied: Tallied) -> None:
    """Unless a game's outcome changed while they were counted. A page can do without it."""
    with suppress(OperationalError, PoolTimeoutError), transaction():
        player = locked(player_id)
        if player and not player.is_deleted and player.revision == tallied.revision:
            player.tallied_until = tallied.until
            db.session.merge(
                Tally(player_id=player_id, summaries=tallied.summaries, extras=tallied.extras)
            )


def packed(tallied: Tallied, entries: Sequence[Entry], rest: Any) -> Tallied:
    """An instance from before schema 0011 may be running too. It gets only what it can read."""
    known, added = [], []
    for kind, values in entries:
        others = dict(values)
        known.append((kind[:_KNOWN_KIND], {name: others.pop(name) for name in _KNOWN_VALUES}))
        added.append((kind[_KNOWN_KIND:], others))
    tallied = tallied._replace(summaries=json.dumps(known, default=astuple))
    return tallied._replace(extras=json.dumps([_seal(tallied), added, rest]))


def unpacked(tallied: Tallied) -> tuple[list[Entry], Any] | None:
    """None if there is no tally, or if such an instance wrote it and left the extras behind."""
    seal, added, rest = json.loads(tallied.extras or "[null, null, null]")
    if seal != _seal(tallied):
        return None
    halves = zip(json.loads(tallied.summaries), added, strict=True)
    return [(one[0] + other[0], one[1] | other[1]) for one, other in halves], rest


def _seal(tallied: Tallied) -> list[int | None]:
    return [FORMAT, tallied.until, zlib.crc32(tallied.summaries.encode())]
