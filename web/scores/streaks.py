"""Streaks of wins. A lost or abandoned game on the same kind of board ends one."""

from sqlalchemy import bindparam, select

from game.levels import Settings
from game.sources import Source
from game.view import State
from models import GameRecord, Score, db

_BOARD_COLUMNS = "variant", "width", "height", "positive_mines", "negative_mines", "no_guess"

IS_BEGUN_ON_BOARD = (
    *(getattr(GameRecord, name) == bindparam(name) for name in ("player_id", *_BOARD_COLUMNS)),
    GameRecord.source == Source.DEALT,
    GameRecord.started_at.is_not(None),
)
"""This matches a player's ordinary games of one kind. `board_parameters` says whose, and which."""

# Every win runs these two queries, and building one takes longer than running it.
_STREAK_BEFORE = (
    select(Score.streak_id)
    .outerjoin_from(GameRecord, Score)
    .where(*IS_BEGUN_ON_BOARD, GameRecord.id != bindparam("id"))
    .where(GameRecord.started_at <= bindparam("started_at"))
    # A win that was paused or helped has no score, and neither adds to a streak nor ends it.
    .where((GameRecord.state != State.WON) | Score.id.is_not(None))
    .order_by(GameRecord.started_at.desc())
    .limit(1)
)
_STREAK = select(Score.name, Score.won_at).where(
    Score.streak_id == bindparam("streak_id"),
    Score.is_program == bindparam("is_program"),
    Score.id <= bindparam("id"),
    Score.hidden_by.is_(None),
)


def board_parameters(settings: Settings, player_id: str) -> dict[str, object]:
    board = settings.variant.name, settings.width, settings.height, *settings.mines
    values = zip(_BOARD_COLUMNS, (*board, settings.no_guess), strict=True)
    return {"player_id": player_id, **dict(values)}


def find_streak_id(win: GameRecord) -> str:
    """Return the id of the streak that a win continues, or its own id if it starts one."""
    if win.source is not Source.DEALT:
        return win.id
    board = board_parameters(win.settings, win.player_id)
    parameters = {**board, "id": win.id, "started_at": win.started_at}
    return db.session.connection().scalar(_STREAK_BEFORE, parameters) or win.id


def list_streak(score: Score) -> list[tuple[str | None, int]]:
    """Return the name and time of each win in the score's streak, up to and including itself."""
    parameters = {"streak_id": score.streak_id, "is_program": score.is_program, "id": score.id}
    return [(name, at) for name, at in db.session.connection().execute(_STREAK, parameters)]
