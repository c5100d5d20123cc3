"""Mark the names in races as new, so that the operator's page lists them."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("race_members", sa.Column("named_at", sa.BigInteger()))
    op.execute("UPDATE race_members SET named_at = joined_at")
