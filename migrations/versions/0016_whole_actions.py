"""Settle the operator's actions that were interrupted, since each is now one transaction.

Hiding and blocking a player are finished. Any other action stays as far as it came, and can be
undone, also if it was its undoing that was interrupted.
"""

import json
import unicodedata
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

_INTERRUPTED = "SELECT id, kind, player_id FROM actions WHERE progress IS NOT NULL"
_HIDINGS = """SELECT id, details FROM actions
    WHERE player_id = :player AND kind = 'hide-player' AND undone_at IS NULL ORDER BY id"""
_HIDE = """UPDATE scores SET hidden_by = :id
    WHERE player_id = :player AND hidden_by IS NULL AND id <= :last"""
_SHOWN = """SELECT scores.* FROM scores JOIN players ON players.id = player_id
    WHERE player_id = :player AND hidden_by IS NULL AND NOT is_blocked ORDER BY ms, scores.id"""
_OFFER = """INSERT INTO standings (player_id, ranking, period, name_key, ms, score_id)
    VALUES (:player, :table, :period, :key, :ms, :id) ON CONFLICT DO NOTHING"""


def upgrade() -> None:
    for action in _run(_INTERRUPTED).all():
        if action.kind in ("hide-score", "hide-player", "block-player"):
            _run("UPDATE scores SET hidden_by = NULL WHERE hidden_by = :id", id=action.id)
            for hiding in _run(_HIDINGS, player=action.player_id).all():
                last = json.loads(hiding.details)["last"]
                _run(_HIDE, id=hiding.id, player=action.player_id, last=last)
            _rebuild_standings(action.player_id)
        else:
            _run("UPDATE actions SET undone_at = NULL WHERE id = :id", id=action.id)
    op.drop_column("actions", "progress")


def _rebuild_standings(player: str) -> None:
    _run("DELETE FROM standings WHERE player_id = :player", player=player)
    for score in _run(_SHOWN, player=player).all():
        day = datetime.fromtimestamp(score.won_at // 1000, UTC).date()
        name = unicodedata.normalize("NFC", " ".join((score.name or "Anonymous").split()))
        table = f"{score.ranking}/programs" if score.is_program else score.ranking
        standing = {"player": player, "table": table, "key": name.casefold(), "ms": score.ms}
        for period in ("all", f"{day:%Y-%m}", f"{day:%G-W%V}", f"{day}"):
            _run(_OFFER, **standing, period=period, id=score.id)


def _run(sql: str, **values: object) -> sa.CursorResult[Any]:
    return op.get_bind().execute(sa.text(sql), values)
