"""Queries that list and search scores, names and logged actions for the operator."""

from sqlalchemy import Select, select

from models import IS_NOTABLE, AdminAction, Player, Score, db
from web.admin.action_log import ActionKind, find_active_actions
from web.queries.blocked_names import block_key

MAX_SPELLINGS = 500

NOTABLE_SCORES = select(Score).where(IS_NOTABLE).order_by(Score.id.desc())
NEWLY_NAMED = (
    select(Player)
    .where(Player.named_at.is_not(None), Player.name.is_not(None))
    .order_by(Player.named_at.desc())
)
LATEST_ACTIONS = select(AdminAction).filter_by(part_of=0).order_by(AdminAction.id.desc())


def find_names(text: str) -> list[str]:
    """Return the names that contain the text, ignoring case, spaces and accents."""
    wanted = block_key(text)
    names = db.session.scalars(select(Player.name).union(select(Score.name)))
    keys = ((block_key(name), name) for name in names if name)
    shortest_first = sorted((len(key), key, name) for key, name in keys if wanted in key)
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
