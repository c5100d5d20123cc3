"""A player's row, which exists from their first game or name."""

from models import Player, db
from web.database import insert_if_new
from web.identity import player_id


def current_name() -> str | None:
    player = db.session.get(Player, player_id())
    return player.name if player else None


def lock_player() -> Player:
    """The sender's row. Its lock keeps their wins, names and new games in single file."""
    insert_if_new(Player, id=player_id())
    lock = {"key_share": True}
    return db.session.get_one(Player, player_id(), with_for_update=lock, populate_existing=True)
