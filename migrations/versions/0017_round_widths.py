"""Store the width of each round's board, so that the round outlives a change to its level."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column(
        "race_rounds", sa.Column("width", sa.Integer(), server_default="0", nullable=False)
    )
    op.execute(
        "UPDATE race_rounds SET width = "
        "CASE level WHEN 'beginner' THEN 9 WHEN 'expert' THEN 30 ELSE 16 END"
    )
