"""Describes the operator's logged actions in words, for the admin page and the commands."""

from dataclasses import dataclass

from sqlalchemy import func, select

from game.messages import Message, msg, nmsg
from models import AdminAction, Score, db
from web.admin.action_log import ActionKind, load_details, select_parts


@dataclass(frozen=True)
class ActionLabel:
    what: Message
    score: Score | None = None
    """This is the score that was acted on, or the one through which its player was picked."""
    name: str | None = None


def describe_action(action: AdminAction) -> ActionLabel:
    if action.kind == ActionKind.BLOCK_NAME:
        part = db.session.scalar(select_parts(action).limit(1))  # A part has the name as typed.
        name = load_details(part)["name"] if part else load_details(action).get("key")
        return ActionLabel(msg("Blocked a name"), name=name)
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
        ActionKind.TO_PROGRAMS: msg("Moved a score to the programs"),
        ActionKind.TO_PEOPLE: msg("Moved a score to the people"),
        ActionKind.BLOCK_PLAYER: msg("Blocked a player from the tables"),
    }[ActionKind(action.kind)]
    score = db.session.get(Score, load_details(action)["score"])
    return ActionLabel(what, score, score.name if score else None)
