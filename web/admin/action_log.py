"""Logs the operator's actions with what is needed to undo them, and describes them in words."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, Select, bindparam, func, insert, select
from sqlalchemy.orm import InstrumentedAttribute

from game.errors import BadInput
from game.messages import Message, msg, nmsg
from models import AdminAction, Score, db
from web.clock import now
from web.queries.players import lock_player_by_id

Parts: TypeAlias = list[tuple[str, dict[str, Any]]]
"""An action on many players has parts. Each is a player's id and what is needed to undo it."""


class ActionKind(StrEnum):
    HIDE_SCORE = "hide-score"
    HIDE_PLAYER = "hide-player"
    SHOW_SCORE = "show-score"
    TO_PROGRAMS = "to-programs"
    TO_PEOPLE = "to-people"
    BLOCK_PLAYER = "block-player"
    BLOCK_NAME = "block-name"
    JUDGE = "judge"


def add_action(kind: ActionKind, player_id: str | None = None, **details: object) -> AdminAction:
    action = AdminAction(kind=kind, at=now(), player_id=player_id, details=json.dumps(details))
    db.session.add(action)
    db.session.flush()
    return action


def add_parts(whole: AdminAction, parts: Parts) -> None:
    """Log one row, a part, for each player affected. It is deleted with that player's data."""
    new_part = insert(AdminAction).values(kind=whole.kind, at=whole.at, part_of=whole.id)
    if rows := [{"player_id": owner, "details": json.dumps(details)} for owner, details in parts]:
        db.session.execute(new_part, rows)


def load_details(action: AdminAction) -> dict[str, Any]:
    return dict(json.loads(action.details))


def select_parts(whole: AdminAction) -> Select[AdminAction]:
    return select(AdminAction).filter_by(part_of=whole.id).order_by(AdminAction.id)


def find_active_actions(player_id: str | None, *kinds: ActionKind) -> Sequence[AdminAction]:
    found = select(AdminAction).filter_by(player_id=player_id, undone_at=None)
    found = found.where(AdminAction.kind.in_(kinds)).order_by(AdminAction.id)
    return db.session.scalars(found).all()


def find_action(action_id: int, *, lock: bool = False) -> AdminAction:
    action = db.session.get(AdminAction, action_id, with_for_update=lock or None)
    if action is None or action.part_of:
        raise BadInput(msg("There is no action with the id %(id)s.", id=str(action_id)))
    return action


def find_score(score_id: int) -> Score:
    if score := db.session.get(Score, score_id, populate_existing=True):
        return score
    raise BadInput(msg("There is no score with the id %(id)s.", id=str(score_id)))


def lock_score(score_id: int) -> Score:
    """Lock a score's player, and return the score, read again under that lock."""
    lock_player_by_id(find_score(score_id).player_id)
    return find_score(score_id)


def is_among(key: InstrumentedAttribute[Any], ids: Iterable[object]) -> ColumnElement[bool]:
    """Return an IN condition with the ids inlined, since a statement's parameters are limited."""
    return key.in_(bindparam(None, list(ids), key.type, literal_execute=True))


@dataclass(frozen=True)
class ActionLabel:
    what: Message
    score: Score | None = None  # The operator acted on this score, or on its player.
    name: str | None = None


def describe_action(action: AdminAction) -> ActionLabel:
    if action.kind == ActionKind.BLOCK_NAME:
        # If anyone had the name, only the action's per-player rows have it as it was typed.
        part = db.session.scalar(select_parts(action).limit(1))
        details = load_details(part or action)
        return ActionLabel(msg("Blocked a name"), name=details.get("name", details.get("key")))
    if action.kind == ActionKind.JUDGE:
        moved = db.session.scalar(select(func.count()).where(AdminAction.part_of == action.id)) or 0
        what = nmsg(
            "Judged the stored scores: %(num)s was too fast for a person",
            "Judged the stored scores: %(num)s were too fast for a person",
            moved,
        )
        return ActionLabel(what)
    what = {
        ActionKind.HIDE_SCORE: msg("Hid a score"),
        ActionKind.HIDE_PLAYER: msg("Hid all of a player’s scores"),
        ActionKind.SHOW_SCORE: msg("Brought back one hidden score"),
        ActionKind.TO_PROGRAMS: msg("Moved a score to the programs"),
        ActionKind.TO_PEOPLE: msg("Moved a score to the people"),
        ActionKind.BLOCK_PLAYER: msg("Blocked a player from the tables"),
    }[ActionKind(action.kind)]
    score = db.session.get(Score, load_details(action)["score"])
    return ActionLabel(what, score, score.name if score else None)
