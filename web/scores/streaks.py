"""Streaks of wins. A lost or abandoned game on the same kind of board ends one."""

from sqlalchemy import ColumnElement, select

from game.levels import Settings
from game.sources import Source
from game.view import State
from models import GameRecord, Score, db


def is_begun_on(settings: Settings, player_id: str) -> tuple[ColumnElement[bool], ...]:
    """Match the ordinary games that the player has begun with these settings."""
    game = GameRecord
    return (
        game.player_id == player_id,
        game.variant == settings.variant.name,
        game.width == settings.width,
        game.height == settings.height,
        game.positive_mines == settings.mines.positive,
        game.negative_mines == settings.mines.negative,
        game.no_guess == settings.no_guess,
        game.source == Source.DEALT,
        game.started_at.is_not(None),
    )


def find_streak_id(win: GameRecord) -> str:
    """Return the id of the streak that a win continues, or its own id if it starts one."""
    if win.source is not Source.DEALT or win.started_at is None:
        return win.id
    game_before = (
        select(Score.streak_id)
        .outerjoin_from(GameRecord, Score)
        .where(*is_begun_on(win.settings, win.player_id), GameRecord.id != win.id)
        .where(GameRecord.started_at <= win.started_at)
        # A win that was paused or helped has no score, and neither adds to a streak nor ends it.
        .where((GameRecord.state != State.WON) | Score.id.is_not(None))
        .order_by(GameRecord.started_at.desc())
    )
    return db.session.scalar(game_before.limit(1)) or win.id


def list_streak(score: Score) -> list[tuple[str | None, int]]:
    """Return the name and time of each win in the score's streak, up to and including itself."""
    wins = select(Score.name, Score.won_at).where(Score.id <= score.id)
    wins = wins.filter_by(streak_id=score.streak_id, is_program=score.is_program, hidden_by=None)
    return [(name, won_at) for name, won_at in db.session.execute(wins)]
