"""Mark the rounds in which points need a move, so that the points of earlier rounds stand."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column(
        "race_rounds",
        sa.Column("needs_move", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
