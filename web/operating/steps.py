"""Carrying out the operator's actions, and undoing them."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from sqlalchemy import update

from game.errors import NotAllowed
from game.messages import msg
from models import Action, db
from web.core.clock import now
from web.core.db.transactions import transaction
from web.operating import blocking, hiding, moving
from web.operating.actions import BEGINNING, Kind, find_action
from web.store.players import locked

Step: TypeAlias = Callable[[Action], str | None]
"""Does a little, and returns how far it came, or None at the end. Repeating it does no harm."""


class Steps(NamedTuple):
    do: Step = lambda _: None
    undo: Step = lambda _: None
    begin_undoing: Callable[[Action], None] = lambda _: None
    """Runs in the transaction that marks the action as undone."""


_MOVING = Steps(undo=moving.move_back, begin_undoing=moving.refuse_if_moved_since)
_STEPS = {
    Kind.HIDE_SCORE: Steps(undo=hiding.show_some),
    Kind.HIDE_PLAYER: Steps(hiding.hide_some, hiding.show_some),
    Kind.TO_PROGRAMS: _MOVING,
    Kind.TO_PEOPLE: _MOVING,
    Kind.BLOCK_PLAYER: Steps(
        hiding.drop_some_standings, hiding.restore_some_standings, hiding.unblock_player
    ),
    Kind.BLOCK_NAME: Steps(blocking.take_off_some, blocking.give_back_some, blocking.unblock_name),
    Kind.JUDGE: Steps(moving.judge_some, moving.unjudge_some),
}


def undo(action_id: int) -> Action:
    with transaction():
        if owner := find_action(action_id).player_id:
            locked(owner)
        action = find_action(action_id, lock=True)
        if action.undone_at:
            raise NotAllowed(msg("That has been undone already."))
        _STEPS[Kind(action.kind)].begin_undoing(action)
        action.undone_at, action.progress = now(), BEGINNING
    return action


def carry_on(action_id: int, seconds: float = math.inf) -> Action:
    """Takes at least one step. If the time is not enough, the action's `progress` says so."""
    end = time.monotonic() + seconds
    while (action := find_action(action_id)).progress is not None:
        start, steps = time.monotonic(), _STEPS[Kind(action.kind)]
        same = update(Action).filter_by(id=action.id, undone_at=action.undone_at)
        same = same.filter_by(progress=action.progress, player_id=action.player_id)
        progress = (steps.undo if action.undone_at else steps.do)(action)
        with transaction():
            db.session.connection().execute(same.values(progress=progress))
        if time.monotonic() >= end:
            break
        if progress is not None:
            time.sleep(time.monotonic() - start)  # Leaves other writers half of the time.
    return find_action(action_id)
