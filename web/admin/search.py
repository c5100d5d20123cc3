"""Queries that list and search scores, names and logged actions for the operator."""

from typing import Any

from sqlalchemy import Select, func, select, union, union_all
from sqlalchemy.orm import Bundle

from models import IS_NOTABLE, AdminAction, GameRecord, Player, RaceMember, Score, db
from web.admin.action_log import ActionKind, find_active_actions
from web.queries.blocked_names import block_key, plain_spelling
from web.queries.player_names import is_same_name

MAX_SPELLINGS = 500

NOTABLE_SCORES = select(Score).where(IS_NOTABLE).order_by(Score.id.desc())
_NEW = union_all(
    select(Player.name, Player.named_at).where(Player.named_at.is_not(None)),
    select(RaceMember.name, RaceMember.named_at).where(RaceMember.named_at.is_not(None)),
).subquery()
_LAST_NAMED_AT = func.max(_NEW.c.named_at).label("named_at")
NEWLY_NAMED: Select[Any] = (
    select(Bundle("named", _NEW.c.name, _LAST_NAMED_AT))
    .where(_NEW.c.name.is_not(None))
    .group_by(_NEW.c.name)
    .order_by(_LAST_NAMED_AT.desc(), _NEW.c.name)
)
LATEST_ACTIONS = select(AdminAction).filter_by(part_of=0).order_by(AdminAction.id.desc())


def list_stored_names() -> list[str]:
    tables = Player, Score, GameRecord, RaceMember
    stored = union(*(select(table.name).where(table.name.is_not(None)) for table in tables))
    return [name for name in db.session.scalars(stored) if name]


def find_names(text: str) -> list[str]:
    """Return the names that contain the text, ignoring case, spaces, accents and look-alikes."""
    letters, key = plain_spelling(text), block_key(text)
    shortest_first = sorted(
        (len(plain), plain, name)
        for name in list_stored_names()
        if letters in (plain := plain_spelling(name))
        or key in block_key(name)
        or is_same_name(name, text, block_key)
    )
    return [name for *_, name in shortest_first[:MAX_SPELLINGS]]


def select_fastest_scores(table: str, names: list[str] | None) -> Select[Score]:
    """Select the scores in the tables whose names start with `table`, under any of the names."""
    found = select(Score).where(Score.ranking.startswith(table, autoescape=True))
    if names is not None:
        found = found.where(Score.name.in_(names))
    return found.order_by(Score.ms, Score.id)


def find_block_id(score: Score) -> int | None:
    blocks = find_active_actions(score.player_id, ActionKind.BLOCK_PLAYER)
    return blocks[-1].id if blocks else None
