"""Store each round's minutes, and whether each member made a move in it.

Results that are already stored count as having a move, so that their points stand.
"""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column(
        "race_rounds", sa.Column("minutes", sa.Integer(), server_default="0", nullable=False)
    )
    op.execute(
        "UPDATE race_rounds SET minutes = "
        "(SELECT races.minutes FROM races WHERE races.code = race_rounds.race_code)"
    )
    op.add_column(
        "race_results",
        sa.Column("has_moved", sa.Boolean(), server_default=sa.true(), nullable=False),
    )
