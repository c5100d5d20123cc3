"""Count the flags that each game turned into negative ones, and index the names on games."""

from collections.abc import Iterable
from itertools import groupby

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_IS_NAMED = sa.text("name IS NOT NULL")
_LOGS = sa.text(
    """
    SELECT game_id, batches.moves FROM games JOIN batches ON game_id = games.id
    WHERE negative_mines > 0 ORDER BY game_id, first_move
    """
)
_SAVE = sa.text("UPDATE games SET turned_flags = :count WHERE id = :id")


def upgrade() -> None:
    op.create_index(
        "ix_games_named",
        "games",
        ["player_id", "name"],
        sqlite_where=_IS_NAMED,
        postgresql_where=_IS_NAMED,
    )
    op.add_column(
        "games", sa.Column("turned_flags", sa.Integer(), server_default="0", nullable=False)
    )
    connection = op.get_bind()
    logs = connection.execute(_LOGS.execution_options(yield_per=1000))
    counts = [
        {"id": game_id, "count": count}
        for game_id, batches in groupby(logs, key=lambda batch: batch.game_id)
        if (count := _count_turned(move for batch in batches for move in batch.moves.split()))
    ]
    if counts:
        connection.execute(_SAVE, counts)


def _count_turned(moves: Iterable[str]) -> int:
    """Count each negative flag on a cell whose last mark was a flag."""
    marks: dict[str, str] = {}
    count = 0
    for move in moves:
        action, cell = move.split(":")
        if action not in ("reveal", "chord"):
            count += action == "negative-flag" and marks.get(cell) == "flag"
            marks[cell] = action
    return count
