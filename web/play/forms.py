"""Reads a batch of moves, or a typed-in board, from a request's fields."""

import re
import secrets
from dataclasses import dataclass

from game.errors import BadInput
from game.grid import Cell
from game.layout import Layout
from game.levels import CUSTOM, Settings
from game.messages import msg
from game.moves import Move, parse_moves, parse_position
from web.form_fields import Fields, read_optional_int
from web.level_fields import read_variant

MAX_MOVES = 200
MAX_EARLIER = 7


@dataclass(frozen=True)
class Batch:
    id: str
    moves: list[Move]
    since: int | None
    """This is how many moves the page had seen when it sent the batch."""
    earlier: tuple["Batch", ...] = ()
    """These are the page's earlier batches that have had no response yet, oldest first."""

    @property
    def in_order(self) -> tuple["Batch", ...]:
        return *self.earlier, self


def read_batch(fields: Fields) -> Batch:
    texts = [text for text in fields.get("earlier", "").split(";") if text.strip()]
    if len(texts) > MAX_EARLIER:
        raise BadInput(msg("A request may carry up to %(most)s earlier batches.", most=MAX_EARLIER))
    batch = Batch(
        _checked_id(fields.get("batch", "").strip() or secrets.token_hex(8)),
        parse_moves(fields.get("moves", "")),
        read_since(fields),
        tuple(map(_parse_earlier, texts)),
    )
    if (count := sum(len(each.moves) for each in batch.in_order)) > MAX_MOVES:
        raise BadInput(
            msg(
                "A request may hold up to %(most)s moves; this one has %(count)s.",
                most=MAX_MOVES,
                count=count,
            )
        )
    return batch


def _parse_earlier(text: str) -> Batch:
    batch_id, equals, moves = text.partition("=")
    if not equals:
        raise BadInput(
            msg("Write each earlier batch as in “abc=reveal:3,4”, with “;” between them.")
        )
    return Batch(_checked_id(batch_id.strip()), parse_moves(moves), None)


def _checked_id(batch_id: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9]{1,32}", batch_id):
        raise BadInput(msg("A batch id is up to 32 letters and digits."))
    return batch_id


def read_since(fields: Fields) -> int | None:
    return read_optional_int(fields, "since", range(10**9))


def read_given_board(fields: Fields) -> tuple[Settings, Layout, Cell | None]:
    variant = read_variant(fields)
    layout = Layout.parse(fields["board"], variant)
    grid = layout.grid
    start = fields.get("start", "").strip()
    settings = Settings(CUSTOM, variant, grid.width, grid.height, layout.mines)
    return settings, layout, grid.cell(*parse_position(start)) if start else None
