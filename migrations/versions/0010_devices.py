"""A player's devices and the codes that add one, and when a game was started."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_WORD = sa.String(64)


def upgrade() -> None:
    op.add_column("games", sa.Column("started_at", sa.BigInteger()))
    _create_for_players(
        "devices",
        "id",
        sa.Column("label", _WORD, nullable=False),
        sa.Column("linked_at", sa.BigInteger(), nullable=False),
        sa.Column("is_signed_out", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
    _create_for_players(
        "device_codes",
        "hash",
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger()),
    )
    op.create_index("ix_device_codes_expires_at", "device_codes", ["expires_at"])


def _create_for_players(table: str, key: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column(key, _WORD, nullable=False),
        sa.Column("player_id", _WORD, nullable=False),
        *columns,
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=f"fk_{table}_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint(key, name=f"pk_{table}"),
    )
    op.create_index(f"ix_{table}_player_id", table, ["player_id"])
