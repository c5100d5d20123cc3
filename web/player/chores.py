"""Finishing a deletion or a change of name, one short transaction at a time.

What is left to do is in the player's row, so any instance can take it up after an interruption.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask, current_app
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from models import HAS_CHORES, Player, db
from web.core import jobs
from web.core.db.connection import cause
from web.core.db.transactions import transaction
from web.player.deleting import remove_some
from web.scores.saving import name_some
from web.store.players import lock_player, locked

SECONDS_IN_REQUEST = 1.0

_working = threading.Lock()


def init_app(app: Flask) -> None:
    jobs.repeat(app, resume, seconds=60)


def step(player_id: str) -> bool:
    """Says whether more is left."""
    with transaction():
        player = locked(player_id)
        if player is None:
            return False
        return remove_some(player) if player.is_deleted else name_some(player)


def work_off(player_id: str) -> bool:
    """Says whether a request's time was enough. If not, a thread does the rest."""
    end = time.monotonic() + SECONDS_IN_REQUEST
    while time.monotonic() < end:
        if not _step_and_rest(player_id):
            return True
    _carry_on()
    return False


@contextmanager
def idle_player(*, may_be_taking_over: bool = False) -> Iterator[Player]:
    """A transaction with the sender locked, once their last change of name is finished.

    With `may_be_taking_over`, it doesn't wait for their anonymous scores to be named.
    """
    while True:
        with transaction():
            player = lock_player()
            if player.naming is None or (may_be_taking_over and player.naming_from is None):
                yield player
                return
        _step_and_rest(player.id)


def resume() -> None:
    """Take up what a stopped process left undone."""
    if _waiting():
        _carry_on()


def _waiting() -> list[str]:
    return list(db.session.scalars(select(Player.id).where(HAS_CHORES).limit(100)))


def _step_and_rest(player_id: str) -> bool:
    """Resting as long as the step took leaves other writers half of the time."""
    start = time.monotonic()
    if is_unfinished := step(player_id):
        time.sleep(time.monotonic() - start)
    return is_unfinished


def _carry_on() -> None:
    app = current_app._get_current_object()  # type: ignore[attr-defined]
    if _working.acquire(blocking=False):
        threading.Thread(target=_finish_all, args=[app], name="chores", daemon=True).start()


def _finish_all(app: Flask) -> None:
    try:
        with app.app_context():
            while waiting := _waiting():
                for player_id in waiting:
                    _step_and_rest(player_id)
    except SQLAlchemyError as error:
        app.logger.warning("Deleting or naming will go on later: %s", cause(error))
    finally:
        _working.release()
