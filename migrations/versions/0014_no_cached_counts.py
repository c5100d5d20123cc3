"""Drop the cached statistics and day counts. Both are now counted from the games."""

from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.drop_table("tallies")
    op.drop_table("day_counts")
    # Not in batch mode: on SQLite that rebuilds the table, which would delete the players' games.
    op.drop_column("players", "revision")
    op.drop_column("players", "tallied_until")
