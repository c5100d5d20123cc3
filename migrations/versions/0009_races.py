"""Races, with their members, rounds and tries."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_WORD = sa.String(64)


def upgrade() -> None:
    op.create_table(
        "races",
        *_columns(_WORD, "code", "host_id", "level", "variant"),
        *_columns(sa.Integer(), "minutes", "rounds", "revision"),
        *_columns(sa.Boolean(), "is_closed", "allows_programs"),
        *_columns(sa.BigInteger(), "active_at"),
        _belongs_to("races", "host_id", "players.id"),
        sa.PrimaryKeyConstraint("code", name="pk_races"),
    )
    op.create_index("ix_races_host_id", "races", ["host_id"])
    op.create_index("ix_races_active_at", "races", ["active_at"])
    op.create_table(
        "race_members",
        *_columns(_WORD, "id", "race_code", "player_id"),
        *_columns(sa.Text(), "name", "name_key"),
        *_columns(sa.Integer(), "first_round"),
        *_columns(sa.BigInteger(), "joined_at"),
        _belongs_to("race_members", "race_code", "races.code"),
        _belongs_to("race_members", "player_id", "players.id"),
        sa.PrimaryKeyConstraint("id", name="pk_race_members"),
    )
    op.create_index("ix_race_members_once", "race_members", ["player_id", "race_code"], unique=True)
    op.create_index("ix_race_members_named", "race_members", ["race_code", "name_key"], unique=True)
    op.create_table(
        "race_rounds",
        *_columns(_WORD, "race_code", "level", "variant"),
        *_columns(sa.Integer(), "number", "start"),
        *_columns(sa.Text(), "layout"),
        *_columns(sa.BigInteger(), "starts_at", "ends_at"),
        _belongs_to("race_rounds", "race_code", "races.code"),
        sa.PrimaryKeyConstraint("race_code", "number", name="pk_race_rounds"),
    )
    op.create_table(
        "race_tries",
        *_columns(_WORD, "game_id", "race_code"),
        *_columns(sa.Integer(), "round", "number"),
        _belongs_to("race_tries", "game_id", "games.id"),
        _belongs_to("race_tries", "race_code", "races.code"),
        sa.PrimaryKeyConstraint("game_id", name="pk_race_tries"),
    )
    op.create_index("ix_race_tries_of_round", "race_tries", ["race_code", "round"])


def _columns(kind: sa.types.TypeEngine[Any], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _belongs_to(table: str, column: str, owner: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [owner], name=name, ondelete="CASCADE")
