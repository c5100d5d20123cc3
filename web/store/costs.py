"""Charging a request for what it is about to store. The sizes include keys and indexes."""

from collections.abc import Sequence

from flask import g

from game.moves import Move
from models import GameRecord
from web.core.http.limits import STORING, charge

GAME_BYTES = 500
CELL_BYTES = 2
ROW_BYTES = 70
"""Of a logged batch or a judged move, without its text."""

# SQLite stores in pages. A large game leaves up to half of one empty, and a long text spills into
# a page of its own.
PAGE_BYTES = 4096
LARGE_CELLS = 480
LONG_TEXT = 900


def row_bytes(text: str) -> int:
    """The text counts twice, since pages that are filled in random order stay half empty."""
    return ROW_BYTES + 2 * len(text) + (PAGE_BYTES if len(text) > LONG_TEXT else 0)


def charge_for_game(record: GameRecord) -> None:
    cells = record.width * record.height
    slack = PAGE_BYTES // 2 if cells > LARGE_CELLS else 0
    _charge_once(record.id, GAME_BYTES + CELL_BYTES * cells + slack)


def charge_for_batch(record: GameRecord, batch_id: str, moves: Sequence[Move]) -> None:
    """Call it before any move is tried, so that a refusal tells nothing of the mines."""
    _charge_once(f"{record.id}/{batch_id}", row_bytes(" ".join(map(str, moves))))


def _charge_once(row: str, amount: int) -> None:
    """A request that has to deal a layout writes its rows a second time."""
    if row not in (charged := g.setdefault("charged_rows", set())):
        charged.add(row)
        charge(STORING, amount)
