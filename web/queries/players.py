"""Creates and locks players' rows. A player gets a row with their first game or name.

To avoid deadlocks, always lock in this order: a race, a game, its player, the player's other rows.
"""

from blinker import Namespace
from flask import has_request_context
from sqlalchemy import select

from models import GameRecord, Player, Race, db
from web.database.transactions import insert_if_new
from web.identity import check_player_unchanged, player_id
from web.queries.races import involves_players

_signals = Namespace()
before_delete = _signals.signal("before-delete")
"""This signal is sent with the player's id, inside the transaction that deletes them."""
before_merge = _signals.signal("before-merge")
"""This signal is sent with both players' ids, inside a merge, before their rows are moved."""
after_merge = _signals.signal("after-merge")
"""This signal is sent after a merge is committed, with the id of the player who remains."""


def current_name() -> str | None:
    return db.session.scalar(select(Player.name).filter_by(id=player_id()))


def ensure_player(owner: str) -> None:
    """Create the player's row if needed, and stop its deletion until the transaction ends."""
    kept = select(Player.id).filter_by(id=owner).with_for_update(read=True, key_share=True)
    while not db.session.scalar(kept):
        insert_if_new(Player, id=owner)
        if has_request_context():
            check_player_unchanged()  # The row may be missing because a merge has just removed it.


def lock_current_player() -> Player:
    """Lock and return the requester's row, so their wins and renames happen one at a time."""
    ensure_player(player_id())
    lock = {"key_share": True}
    return db.session.get_one(Player, player_id(), with_for_update=lock, populate_existing=True)


def lock_player_by_id(owner: str) -> Player | None:
    return db.session.get(
        Player, owner, with_for_update={"key_share": True}, populate_existing=True
    )


def lock_players_and_games(*owners: str) -> None:
    """Lock the players' races and games and then their own rows, to change them all.

    A game that is added meanwhile can cause a deadlock, which rolls one request back with a 503.
    """
    races = select(Race.code).where(involves_players(*owners)).order_by(Race.code)
    db.session.execute(races.with_for_update(key_share=True)).all()
    games = select(GameRecord.id).where(GameRecord.player_id.in_(owners)).order_by(GameRecord.id)
    db.session.execute(games.with_for_update(key_share=True)).all()
    players = select(Player.id).where(Player.id.in_(owners)).order_by(Player.id)
    db.session.execute(players.with_for_update()).all()
