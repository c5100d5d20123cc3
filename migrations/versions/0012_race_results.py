"""Store the results of a race's finished rounds, and let a race outlive its host.

Rounds that have already ended get their rows from the app, before anything changes their race.
"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_WORD = sa.String(64)


def upgrade() -> None:
    _make_host_optional()
    op.create_table(
        "race_results",
        sa.Column("race_code", _WORD, nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("member_id", _WORD),
        sa.Column("game_id", _WORD),
        sa.Column("share", sa.Double(), nullable=False),
        sa.Column("ms", sa.BigInteger()),
        sa.Column("mines_hit", sa.Integer(), nullable=False),
        sa.Column("is_program", sa.Boolean(), nullable=False),
        _foreign_key("race_code", "races.code", "CASCADE"),
        _foreign_key("member_id", "race_members.id", "SET NULL"),
        _foreign_key("game_id", "games.id", "SET NULL"),
        sa.PrimaryKeyConstraint("race_code", "round", "number", name="pk_race_results"),
    )
    for column in ("member_id", "game_id"):
        op.create_index(f"ix_race_results_{column}", "race_results", [column])


def _make_host_optional() -> None:
    # SQLite changes a column by making its table anew. Dropping the old table deletes every row
    # that refers to it, so those rows are set aside and then put back.
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    children = ("race_members", "race_rounds", "race_tries") if is_sqlite else ()
    for table in children:
        op.execute(f"CREATE TABLE saved_{table} AS SELECT * FROM {table}")
        op.execute(f"DELETE FROM {table}")
    with op.batch_alter_table("races") as races:
        races.alter_column("host_id", existing_type=_WORD, nullable=True)
        races.drop_constraint("fk_races_host_id", type_="foreignkey")
        races.create_foreign_key(
            "fk_races_host_id", "players", ["host_id"], ["id"], ondelete="SET NULL"
        )
    for table in children:
        op.execute(f"INSERT INTO {table} SELECT * FROM saved_{table}")
        op.drop_table(f"saved_{table}")


def _foreign_key(column: str, target: str, on_delete: str) -> sa.ForeignKeyConstraint:
    name = f"fk_race_results_{column}"
    return sa.ForeignKeyConstraint([column], [target], name=name, ondelete=on_delete)
