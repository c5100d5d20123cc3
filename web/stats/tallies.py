"""Keeping the summaries of a player's older games, so that a page reads only the newer ones.

A tally can be worked out from the games. Setting `Player.tallied_until` to NULL discards it.
"""

import json
from contextlib import suppress
from dataclasses import astuple
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from models import Player, Tally, db
from web.core.db.transactions import transaction
from web.store.players import locked

FORMAT = 3
"""Raise it when games are to be counted in another way, and every tally is made again."""


class Tallied(NamedTuple):
    revision: int
    until: int | None
    summaries: str


def load(player_id: str) -> Tallied | None:
    """None for a player who has nothing to count."""
    found = select(Player.revision, Player.tallied_until, Tally.summaries).outerjoin(Tally)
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
            db.session.merge(Tally(player_id=player_id, summaries=tallied.summaries))


def packed(tallied: Tallied, **counts: object) -> Tallied:
    return tallied._replace(summaries=json.dumps({"format": FORMAT, **counts}, default=astuple))


def unpacked(tallied: Tallied) -> dict[str, Any] | None:
    """None if there is no tally, or it has another format. The first format was a bare list."""
    stored = json.loads(tallied.summaries)
    return stored if isinstance(stored, dict) and stored["format"] == FORMAT else None
