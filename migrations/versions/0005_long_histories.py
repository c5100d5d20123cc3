"""Tallies, deleting and naming in steps, and score ids that are never used twice."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for column in (
        sa.Column("is_deleted", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("naming", sa.Text(), nullable=True),
        sa.Column("revision", sa.BigInteger(), nullable=False, server_default="0"),
        sa.Column("tallied_until", sa.BigInteger(), nullable=True),
    ):
        op.add_column("players", column)
    chores = sa.text("is_deleted OR naming IS NOT NULL")
    op.create_index(
        "ix_players_with_chores", "players", ["id"], sqlite_where=chores, postgresql_where=chores
    )
    op.create_table(
        "tallies",
        sa.Column("player_id", sa.String(64), nullable=False),
        sa.Column("summaries", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_tallies_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", name="pk_tallies"),
    )
    op.create_index("ix_games_by_source", "games", ["player_id", "source", "created_at"])
    op.drop_index("ix_scores_of_player", "scores")
    if op.get_bind().dialect.name == "sqlite":
        _stop_reusing_score_ids()
    op.create_index("ix_scores_of_player", "scores", ["player_id", "name", "ranking", "ms", "id"])


def _stop_reusing_score_ids() -> None:
    """AUTOINCREMENT needs a new table, and dropping the old one cascades into the standings."""
    op.execute("CREATE TABLE standings_aside AS SELECT * FROM standings")
    op.execute("DELETE FROM standings")
    with op.batch_alter_table(
        "scores", recreate="always", table_kwargs={"sqlite_autoincrement": True}
    ):
        pass
    op.execute("INSERT INTO standings SELECT * FROM standings_aside")
    op.drop_table("standings_aside")
