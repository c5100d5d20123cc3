"""Reviews, daily boards, and what ties a game to one."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", sa.Column("day", sa.String(64), nullable=True))
    op.add_column("games", sa.Column("secret_until", sa.BigInteger(), nullable=True))
    op.create_table(
        "judgements",
        sa.Column("game_id", sa.String(64), nullable=False),
        sa.Column("move", sa.Integer(), nullable=False),
        sa.Column("verdict", sa.String(64), nullable=False),
        sa.Column("odds", sa.Double(), nullable=True),
        sa.Column("best_odds", sa.Double(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("marks", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_judgements_game_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", "move", name="pk_judgements"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "daily_boards",
        sa.Column("day", sa.String(64), nullable=False),
        sa.Column("layout", sa.Text(), nullable=False),
        sa.Column("start", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("day", name="pk_daily_boards"),
    )
