"""Where each game came from."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "games", sa.Column("source", sa.String(16), nullable=False, server_default="dealt")
    )
    op.execute("UPDATE games SET source = 'given' WHERE unranked = 'given'")
    op.execute("UPDATE games SET source = 'daily' WHERE day IS NOT NULL")
