"""An index of the games that were never started."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    ready = sa.text("state = 'ready'")
    op.create_index(
        "ix_games_unstarted", "games", ["created_at"], sqlite_where=ready, postgresql_where=ready
    )
