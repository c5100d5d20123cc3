"""A judgement's proof as data, which can be worded in any language."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("judgements", sa.Column("proof", sa.Text(), nullable=True))
