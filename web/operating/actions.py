"""The record of what the operator did.

An action is saved first and then carried out in short steps, as is its undoing. Its row says how
far that has come, so any instance can go on with it. Its lock is taken after a player's.
"""

import json
from enum import StrEnum
from typing import Any

from sqlalchemy import Select, select

from game.errors import BadInput
from game.messages import msg
from models import Action, Score, db
from web.core.clock import now
from web.store.players import locked

BEGINNING = ""
IS_SHOWN = Action.part_of == 0


class Kind(StrEnum):
    HIDE_SCORE = "hide-score"
    HIDE_PLAYER = "hide-player"
    TO_PROGRAMS = "to-programs"
    TO_PEOPLE = "to-people"
    BLOCK_PLAYER = "block-player"
    BLOCK_NAME = "block-name"
    JUDGE = "judge"


def add_action(kind: Kind, player_id: str | None = None, **details: object) -> Action:
    action = Action(
        kind=kind, at=now(), player_id=player_id, details=json.dumps(details), progress=BEGINNING
    )
    db.session.add(action)
    db.session.flush()
    return action


def add_part(whole: Action, player_id: str, **details: object) -> None:
    """What an action did to one player. It is deleted with their data."""
    part = add_action(Kind(whole.kind), player_id, **details)
    part.part_of, part.progress = whole.id, None


def details_of(action: Action) -> dict[str, Any]:
    return dict(json.loads(action.details))


def parts_of(whole: Action) -> Select[Action]:
    return select(Action).filter_by(part_of=whole.id).order_by(Action.id)


def in_force(player_id: str, *kinds: Kind) -> list[Action]:
    found = select(Action).filter_by(player_id=player_id, undone_at=None)
    return list(db.session.scalars(found.where(Action.kind.in_(kinds)).order_by(Action.id)))


def is_still_under_way(action: Action) -> bool:
    """Locks it. False if it has been finished, undone or deleted since it was read."""
    same = select(Action.id).filter_by(id=action.id, undone_at=action.undone_at)
    return bool(db.session.scalar(same.where(Action.progress.is_not(None)).with_for_update()))


def find_action(action_id: int, *, lock: bool = False) -> Action:
    found = select(Action).where(Action.id == action_id, IS_SHOWN)
    found = found.execution_options(populate_existing=True)
    if action := db.session.scalar(found.with_for_update(of=Action) if lock else found):
        return action
    raise BadInput(msg("There is no action with the id %(id)s.", id=str(action_id)))


def score_if_there(score_id: int) -> Score | None:
    found = select(Score).where(Score.id == score_id)
    return db.session.scalar(found.execution_options(populate_existing=True))


def find_score(score_id: int) -> Score:
    if score := score_if_there(score_id):
        return score
    raise BadInput(msg("There is no score with the id %(id)s.", id=str(score_id)))


def locked_score(score_id: int) -> Score:
    """As it is once its player is locked."""
    locked(find_score(score_id).player_id)
    return find_score(score_id)
