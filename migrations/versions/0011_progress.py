"""Room in a tally for trends, bests and the places of the history's pages."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("tallies", sa.Column("extras", sa.Text()))
