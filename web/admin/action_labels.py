"""Putting the operator's actions into words."""

from dataclasses import dataclass

from sqlalchemy import func, select

from game.messages import Message, msg, nmsg
from models import Action, Score, db
from web.admin.action_log import Kind, details_of, parts_of


@dataclass(frozen=True)
class Entry:
    what: Message
    score: Score | None = None
    """The one that it concerns, or by which its player was chosen."""
    name: str | None = None


def entry_of(action: Action) -> Entry:
    if action.kind == Kind.BLOCK_NAME:
        part = db.session.scalar(parts_of(action).limit(1))  # It has a player's own spelling.
        name = details_of(part)["name"] if part else details_of(action).get("key")
        return Entry(msg("Blocked a name"), name=name)
    if action.kind == Kind.JUDGE:
        moved = db.session.scalar(select(func.count()).where(Action.part_of == action.id)) or 0
        what = nmsg(
            "Judged the stored scores: %(num)s was too fast for a person",
            "Judged the stored scores: %(num)s were too fast for a person",
            moved,
        )
        return Entry(what)
    what = {
        Kind.HIDE_SCORE: msg("Hid a score"),
        Kind.HIDE_PLAYER: msg("Hid all of a player’s scores"),
        Kind.TO_PROGRAMS: msg("Moved a score to the programs"),
        Kind.TO_PEOPLE: msg("Moved a score to the people"),
        Kind.BLOCK_PLAYER: msg("Blocked a player from the tables"),
    }[Kind(action.kind)]
    score = db.session.get(Score, details_of(action)["score"])
    return Entry(what, score, score.name if score else None)
