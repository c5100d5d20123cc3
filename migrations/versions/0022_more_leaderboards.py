"""Rank the stored wins without flags, by 3BV/s, by efficiency and by streak, as well as by time."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"

_HAS_FLAG_ON_BOARD = """
    UPDATE games SET has_flagged = (cells LIKE '%+%' OR cells LIKE '%~%') WHERE cells <> ''
"""
_LOGS_WITH_FLAGS = sa.text(
    """
    SELECT game_id, batches.moves FROM games JOIN batches ON game_id = games.id
    WHERE NOT has_flagged AND (batches.moves LIKE '%flag%' OR batches.moves LIKE '%unmark%'
        OR batches.moves LIKE '%question%')
    ORDER BY game_id, first_move
    """
)
_COPY_TO_SCORES = """
    UPDATE scores SET streak_id = game_id,
        moves = (SELECT games.moves - turned_flags FROM games WHERE games.id = game_id),
        has_flagged = (SELECT coalesce(games.has_flagged, true) FROM games WHERE games.id = game_id)
"""
# A win that has no score neither adds to a streak nor ends it.
_BEGUN_GAMES = sa.text(
    """
    SELECT games.player_id, variant, no_guess, width, height, positive_mines, games.id, state
    FROM games LEFT JOIN scores ON game_id = games.id
    WHERE source = 'dealt' AND state <> 'ready' AND (state <> 'won' OR scores.id IS NOT NULL)
    ORDER BY 1, 2, 3, 4, 5, 6, coalesce(started_at, created_at), created_at
    """
)
_STANDINGS = sa.text(
    """
    SELECT standings.*, scores.name, scores.ranking AS board, is_program
    FROM standings JOIN scores ON scores.id = score_id
    """
)


def upgrade() -> None:
    op.add_column("games", sa.Column("original_id", sa.String(64)))
    op.add_column("games", sa.Column("has_flagged", sa.Boolean()))
    board = ["player_id", "variant", "width", "height", "started_at"]
    op.create_index("ix_games_by_board", "games", board)
    for column in (
        sa.Column("moves", sa.Integer(), server_default="1", nullable=False),
        sa.Column("has_flagged", sa.Boolean(), server_default=sa.true(), nullable=False),
        sa.Column("streak_id", sa.String(64), server_default="", nullable=False),
    ):
        op.add_column("scores", column)
    _find_flags()
    op.execute(_COPY_TO_SCORES)
    _find_streaks()
    op.create_index("ix_scores_streak_id", "scores", ["streak_id"])
    rows = list(_list_standings())
    op.drop_table("standings")
    op.bulk_insert(_create_standings(), rows)


def _find_flags() -> None:
    """A flag that was placed is either still on the board, or its removal is in the log."""
    op.execute(_HAS_FLAG_ON_BOARD)
    logs = op.get_bind().execute(_LOGS_WITH_FLAGS).all()
    flagged = [
        {"id": game_id}
        for game_id, batches in groupby(logs, key=lambda batch: batch.game_id)
        if _removes_a_flag(move for batch in batches for move in batch.moves.split())
    ]
    if flagged:
        op.get_bind().execute(
            sa.text("UPDATE games SET has_flagged = true WHERE id = :id"), flagged
        )


def _removes_a_flag(moves: Iterable[str]) -> bool:
    flags = set()
    for action, cell in (move.split(":") for move in moves):
        if action.endswith("flag"):
            flags.add(cell)
        elif action in ("unmark", "question") and cell in flags:
            return True
    return False


def _find_streaks() -> None:
    later_wins = []
    games = op.get_bind().execute(_BEGUN_GAMES.execution_options(yield_per=1000))
    for (_board, is_won), run in groupby(games, key=lambda game: (game[:6], game.state == "won")):
        if is_won:
            first, *rest = (game.id for game in run)
            later_wins += [{"first": first, "id": game_id} for game_id in rest]
    if later_wins:
        save = sa.text("UPDATE scores SET streak_id = :first WHERE game_id = :id")
        op.get_bind().execute(save, later_wins)


def _list_standings() -> Iterator[dict[str, Any]]:
    """Yield each standing by time, and beside it the same player's and name's by other measures."""
    scores = defaultdict(list)
    shown = sa.text("SELECT * FROM scores WHERE hidden_by IS NULL ORDER BY id")
    for score in op.get_bind().execute(shown):
        scores[score.player_id, score.ranking, score.is_program, _fold(score.name)].append(score)
    for old in op.get_bind().execute(_STANDINGS).all():
        bests, streaks = {"time": (old.ms, old.score_id)}, Counter[str]()
        for score in scores[old.player_id, old.board, old.is_program, _fold(old.name)]:
            if old.period in _list_periods(score.won_at) and not old.board.startswith("daily/"):
                streaks[score.streak_id] += 1
                for measure, key in _list_keys(score, streaks[score.streak_id]):
                    bests[measure] = min(bests.get(measure, (key, score.id)), (key, score.id))
        place = {
            name: getattr(old, name) for name in ("player_id", "ranking", "period", "name_key")
        }
        for measure, (key, score_id) in bests.items():
            yield place | {"measure": measure, "sort_key": key, "score_id": score_id}


def _list_keys(score: Any, streak: int) -> Iterator[tuple[str, float]]:
    if not score.has_flagged:
        yield "no-flags", score.ms
    if score.ms:
        yield "speed", -score.bbbv * 1000 / score.ms
    yield "efficiency", -100 * score.bbbv / score.moves
    yield "streak", -streak


def _fold(name: str | None) -> str:
    return unicodedata.normalize("NFC", " ".join((name or "Anonymous").split())).casefold()


def _list_periods(ms: int) -> tuple[str, ...]:
    day = datetime.fromtimestamp(ms / 1000, UTC).date()
    year, week, _ = day.isocalendar()
    return "all", f"{day:%Y-%m}", f"{year}-W{week:02}", f"{day}"


def _create_standings() -> sa.Table:
    table = op.create_table(
        "standings",
        sa.Column("player_id", sa.String(64), nullable=False),
        sa.Column("ranking", sa.String(64), nullable=False),
        sa.Column("period", sa.String(64), nullable=False),
        sa.Column("measure", sa.String(64), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("sort_key", sa.Double(), nullable=False),
        sa.Column("score_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint(
            "player_id", "ranking", "period", "measure", "name_key", name="pk_standings"
        ),
        sa.ForeignKeyConstraint(
            ["score_id"], ["scores.id"], name="fk_standings_score_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )
    in_order = ["ranking", "period", "measure", "sort_key", "score_id"]
    op.create_index("ix_standings_in_order", "standings", in_order)
    op.create_index("ix_standings_score_id", "standings", ["score_id"])
    return table
