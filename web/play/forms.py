"""What a request asks for: a batch of moves, or a given board."""

import re
import secrets
from dataclasses import dataclass

from game.errors import BadInput
from game.grid import Cell
from game.layout import Layout
from game.levels import CUSTOM, Settings
from game.moves import Move, parse_moves, parse_position
from web.core.fields import Fields, optional_number
from web.core.http.game_settings import read_variant

MAX_MOVES = 200


@dataclass(frozen=True)
class Batch:
    id: str
    moves: list[Move]
    since: int | None


def read_batch(fields: Fields) -> Batch:
    moves = parse_moves(fields.get("moves", ""))
    if len(moves) > MAX_MOVES:
        raise BadInput(f"A request may hold up to {MAX_MOVES} moves; this one has {len(moves)}.")
    batch_id = fields.get("batch", "").strip() or secrets.token_hex(8)
    if not re.fullmatch(r"[A-Za-z0-9]{1,32}", batch_id):
        raise BadInput("A batch id is up to 32 letters and digits.")
    return Batch(batch_id, moves, read_since(fields))


def read_since(fields: Fields) -> int | None:
    return optional_number(fields, "since", range(10**9))


def read_given_board(fields: Fields) -> tuple[Settings, Layout, Cell | None]:
    variant = read_variant(fields)
    layout = Layout.parse(fields["board"], variant)
    grid = layout.grid
    start = fields.get("start", "").strip()
    settings = Settings(CUSTOM, variant, grid.width, grid.height, layout.mines)
    return settings, layout, grid.cell(*parse_position(start)) if start else None
