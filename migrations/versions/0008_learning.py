"""Puzzles, progress in them and in the lessons, and what explains a losing move."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("judgements", sa.Column("explanation", sa.Text(), nullable=True))
    op.create_table(
        "puzzles",
        sa.Column("id", sa.String(64), nullable=False),
        sa.Column("player_id", sa.String(64), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("game_id", sa.String(64), nullable=True),
        sa.Column("move", sa.Integer(), nullable=True),
        sa.Column("position", sa.Text(), nullable=False),
        sa.Column("grade", sa.Integer(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("solved_at", sa.BigInteger(), nullable=True),
        _belongs_to("puzzles", "player_id", "players"),
        _belongs_to("puzzles", "game_id", "games"),
        sa.PrimaryKeyConstraint("id", name="pk_puzzles"),
    )
    op.create_index("ix_puzzles_of_player", "puzzles", ["player_id", "created_at"])
    op.create_index("ix_puzzles_of_game", "puzzles", ["game_id", "move"], unique=True)
    op.create_table(
        "learners",
        sa.Column("player_id", sa.String(64), nullable=False),
        *(
            sa.Column(name, sa.Integer(), nullable=False)
            for name in ("grade", "run", "streak", "longest_streak", "solved")
        ),
        _belongs_to("learners", "player_id", "players"),
        sa.PrimaryKeyConstraint("player_id", name="pk_learners"),
    )
    op.create_table(
        "lesson_progress",
        sa.Column("player_id", sa.String(64), nullable=False),
        sa.Column("lesson", sa.String(64), nullable=False),
        sa.Column("solved", sa.Integer(), nullable=False),
        _belongs_to("lesson_progress", "player_id", "players"),
        sa.PrimaryKeyConstraint("player_id", "lesson", name="pk_lesson_progress"),
    )


def _belongs_to(table: str, column: str, owner: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [f"{owner}.id"], name=name, ondelete="CASCADE")
