"""Which game the home page shows."""

from flask import request

from models import GameRecord
from web.play.starting import undealt
from web.store import games

ABANDONED_COOKIE = "abandoned"
"""The ids of games that were left for a new board, joined by dots. The page's script sets it."""


def home_game() -> GameRecord:
    """The latest game if the player is still at it, else a covered board."""
    record = games.latest_game()
    abandoned = request.cookies.get(ABANDONED_COOKIE, "").split(".")
    if record is None or record.state.is_over or record.is_pruned or record.id in abandoned:
        return undealt(games.last_settings())
    return record
