"""Reads the position that a request asks about: from its fields, a file, or a finished game."""

import json
from dataclasses import replace

from flask import request

from game.errors import BadInput
from game.formats.position_text import MAX_MINES, PositionText
from game.levels import DEFAULT_LEVEL
from game.messages import msg
from game.variants import Mines, Variant
from game.view import View
from web.form_fields import Fields, read_optional_int
from web.level_fields import read_variant
from web.queries.games import get_finished_game, load_recording, refuse_if_secret


def read_position(fields: Fields) -> tuple[View, Variant]:
    if game_id := fields.get("game", "").strip().lower():
        return _load_from_game(game_id, fields)
    variant, text = read_variant(fields), fields.get("position", "")
    if file := request.files.get("file"):
        data = file.read()  # Windows programs often save text as UTF-16.
        position = PositionText.parse(data.decode(json.detect_encoding(data), errors="replace"))
    elif text.strip():
        position = PositionText.parse(text)
    else:
        position = PositionText([["H"] * DEFAULT_LEVEL.width] * DEFAULT_LEVEL.height)
        if not fields.get("mines", "").strip():
            position = replace(position, mines=DEFAULT_LEVEL.mines)
    return position.to_view(variant, _read_mines(position, fields, variant)), variant


def _read_mines(position: PositionText, fields: Fields, variant: Variant) -> Mines:
    """Return the mines. A total on the position's first line overrides the field."""
    if position.mines is not None:
        fields = {**dict(fields.items()), "mines": str(position.mines)}
    total = read_optional_int(fields, "mines", range(MAX_MINES + 1))
    if total is None:
        raise BadInput(
            msg("Give the number of mines, in its field or in a first line such as 30x16x99.")
        )
    if not variant.has_negative_mines:
        return Mines(total)
    negative = read_optional_int(fields, "negative", range(total + 1))
    return variant.split_mines(total) if negative is None else Mines(total - negative, negative)


def _load_from_game(game_id: str, fields: Fields) -> tuple[View, Variant]:
    """Return the position after `move` moves, or else the one before the game's last move."""
    record = get_finished_game(game_id)
    refuse_if_secret(record)
    move = read_optional_int(fields, "move", range(record.moves + 1))
    last = record.moves - record.state.is_over
    game = load_recording(record, until=last if move is None else min(move, last)).play_to_end()
    return game.view(), record.settings.variant
