"""Programs' wins, hidden scores, blocked names and players, and the operator's actions."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("players", _switch("is_blocked"))
    op.add_column("players", sa.Column("named_at", sa.BigInteger(), nullable=True))
    op.add_column("players", sa.Column("naming_from", sa.Text(), nullable=True))
    _index_some("ix_players_newly_named", "players", "named_at", "named_at IS NOT NULL")

    for name in ("is_program", "is_settled", "is_notable"):
        op.add_column("scores", _switch(name))
    op.add_column("scores", sa.Column("hidden_by", sa.Integer(), nullable=True))
    _index_some("ix_scores_notable", "scores", "id", "is_notable")
    _index_some("ix_scores_hidden", "scores", "hidden_by", "hidden_by IS NOT NULL")

    op.create_table(
        "blocked_names",
        sa.Column("key", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_blocked_names"),
    )
    op.create_table(
        "actions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(64), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("undone_at", sa.BigInteger(), nullable=True),
        sa.Column("player_id", sa.String(64), nullable=True),
        sa.Column("details", sa.Text(), nullable=False),
        sa.Column("part_of", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("progress", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_actions_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_actions"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_actions_in_order", "actions", ["part_of", "id"])
    op.create_index("ix_actions_player_id", "actions", ["player_id"])
    op.create_table(
        "day_counts",
        sa.Column("day", sa.String(64), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("counted_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("day", name="pk_day_counts"),
    )
    op.create_index("ix_games_created_at", "games", ["created_at"])


def _switch(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _index_some(name: str, table: str, column: str, condition: str) -> None:
    where = sa.text(condition)
    op.create_index(name, table, [column], sqlite_where=where, postgresql_where=where)
