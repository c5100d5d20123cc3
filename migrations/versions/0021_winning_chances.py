"""Store with each guess in an endgame the chance of winning after it, and after the best one."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.add_column("judgements", sa.Column("win", sa.Double()))
    op.add_column("judgements", sa.Column("best_win", sa.Double()))
