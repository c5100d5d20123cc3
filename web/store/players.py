"""A player's row, which exists from their first game or name.

Locks are taken in one order: a game, then its player, then scores and standings. So whoever holds
a player's lock never waits for a game's. A merge, which has to, soon gives way and tries again.
"""

from blinker import Namespace
from flask import has_request_context
from sqlalchemy import bindparam, select

from game.errors import NotAllowed
from game.messages import msg
from models import Player, db
from web.core.db.transactions import insert_if_new
from web.core.http.identity import confirm_player, player_id

_signals = Namespace()
before_delete = _signals.signal("before-delete")
"""Sent with the player's id in each transaction that removes some of their rows."""
before_merge = _signals.signal("before-merge")
"""Sent with both players' ids in a merge's transaction, before their rows are moved."""
after_merge = _signals.signal("after-merge")
"""Sent after the commit, with the id of the player who remains."""

_NAME = select(Player.name).where(Player.id == bindparam("id"))
_IS_DELETED = select(Player.is_deleted).where(Player.id == bindparam("id"))
_KEEP = _IS_DELETED.with_for_update(read=True, key_share=True)


def current_name() -> str | None:
    return db.session.connection().scalar(_NAME, {"id": player_id()})


def keep_player(owner: str) -> None:
    """Make sure of a player's row until the transaction ends.

    Only deleting and merging wait for that.
    """
    while not (rows := db.session.execute(_KEEP, {"id": owner}).all()):
        insert_if_new(Player, id=owner, is_deleted=False)
        if has_request_context():
            confirm_player()  # The row may be missing because a merge has just removed it.
    if rows[0][0]:
        raise NotAllowed(msg("Your data is being deleted. Try again in a moment."))


def lock_player() -> Player:
    """The sender's row. Its lock makes their wins and changes of name happen one at a time."""
    keep_player(player_id())
    lock = {"key_share": True}
    return db.session.get_one(Player, player_id(), with_for_update=lock, populate_existing=True)


def locked(owner: str, *, to_delete: bool = False) -> Player | None:
    """Anyone's row, if it is there. Locking it to delete also waits for games being added."""
    lock = {"key_share": not to_delete}
    return db.session.get(Player, owner, with_for_update=lock, populate_existing=True)
