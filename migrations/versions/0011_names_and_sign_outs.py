"""Store a game's name, whether a puzzle's answer was shown, and the operator's sign-outs."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("games", sa.Column("name", sa.Text()))
    # Where all of a player's scores bear their present name, no one else can have used the browser
    # under another. For any other game it is unknown whose it was, so it stays without a name.
    op.execute(
        """
        UPDATE games SET name = (SELECT name FROM players WHERE id = games.player_id)
        WHERE source <> 'import' AND state IN ('won', 'lost') AND player_id IN (
            SELECT players.id FROM players JOIN scores ON scores.player_id = players.id
            GROUP BY players.id
            HAVING count(*) = count(CASE WHEN scores.name = players.name THEN 1 END)
        ) AND NOT EXISTS (SELECT 1 FROM scores WHERE game_id = games.id)
        """
    )
    op.add_column(
        "puzzles",
        sa.Column("is_answer_shown", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
    op.create_table(
        "ended_sign_ins",
        sa.Column("expires_at", sa.BigInteger(), nullable=False, autoincrement=False),
        sa.PrimaryKeyConstraint("expires_at", name="pk_ended_sign_ins"),
    )
