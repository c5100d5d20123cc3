"""Making the sender's browser a device of a code's player."""

import random
import time
from typing import NamedTuple

from flask import current_app
from sqlalchemy import func, select, text
from sqlalchemy.exc import OperationalError

from game.errors import NotAllowed
from game.messages import msg
from game.view import State
from models import Device, DeviceCode, GameRecord, Player, db
from web.core.db.transactions import transaction
from web.core.http.identity import PlayerChanged, confirm_player, forget_player, player_id
from web.player import chores, codes, devices
from web.player.merging import merge
from web.store.players import after_merge, keep_player, locked

_GAVE_WAY = {"55P03", "40P01"}  # PostgreSQL's lock_not_available and deadlock_detected.


class Outline(NamedTuple):
    """What the page says of a player before two are merged."""

    name: str | None
    games: int
    devices: list[str]


def outline_of(owner: str) -> Outline:
    name = db.session.scalar(select(Player.name).filter_by(id=owner))
    played = select(func.count()).where(
        GameRecord.player_id == owner, GameRecord.state != State.READY
    )
    labels = select(Device.label).filter_by(player_id=owner, is_signed_out=False)
    newest = labels.order_by(Device.linked_at.desc()).limit(devices.MOST_LISTED)
    return Outline(name, db.session.execute(played).scalar_one(), list(db.session.scalars(newest)))


def join(code: DeviceCode) -> None:
    """All of it happens or none, the using up of a link code included."""
    its_hash, owner = code.hash, code.player_id
    for each in (owner, player_id()):
        if db.session.scalar(select(Player.naming).filter_by(id=each)) is not None:
            chores.work_off(each)
    give_up_at = time.monotonic() + current_app.config["DATABASE_WAIT_SECONDS"]
    while True:
        try:
            with transaction():
                _join_or_give_way(its_hash, owner)
            break
        except OperationalError as error:
            gave_way = getattr(error.orig, "sqlstate", "") in _GAVE_WAY
            if not gave_way or time.monotonic() > give_up_at:
                raise
        time.sleep(random.uniform(0, 0.05))
    forget_player()
    after_merge.send(player_id())


def _join_or_give_way(its_hash: str, owner: str) -> None:
    if db.engine.name == "postgresql":
        # A merge locks players and then their games, and a win takes them in the other order. So
        # the merge waits for no lock as long as it takes PostgreSQL to call that a deadlock.
        db.session.execute(text("SET LOCAL lock_timeout = 100"))
    keep_player(joiner := player_id())
    players = {each: locked(each, to_delete=True) for each in sorted({owner, joiner})}
    confirm_player()
    code, theirs, own = codes.still_valid(its_hash), players[owner], players[joiner]
    if not (code and code.player_id == owner and theirs and own):
        raise PlayerChanged  # The code has just been used, or its player merged or deleted.
    if theirs.naming is not None or own.naming is not None:
        raise NotAllowed(msg("A change of name is still being saved. Try again in a minute."))
    if code.expires_at is not None:
        db.session.delete(code)
    devices.add_sender()
    merge(theirs, own)
