"""A player's row, which exists from their first game or name."""

from sqlalchemy import bindparam, select

from models import Player, db
from web.core.db.transactions import insert_if_new
from web.core.http.identity import player_id

_NAME = select(Player.name).where(Player.id == bindparam("id"))


def current_name() -> str | None:
    return db.session.connection().scalar(_NAME, {"id": player_id()})


def lock_player() -> Player:
    """The sender's row. Its lock makes their wins and changes of name happen one at a time."""
    insert_if_new(Player, id=player_id())
    lock = {"key_share": True}
    return db.session.get_one(Player, player_id(), with_for_update=lock, populate_existing=True)
