"""A day's board, and a player's attempts."""

import secrets
from datetime import date, timedelta

from sqlalchemy import select

from game.layout import Layout
from game.levels import ADVANCED
from game.rules import Game
from game.sources import Source
from game.view import State
from models import DailyBoard, GameRecord, db
from web.core.clock import end_of, now
from web.core.db.transactions import insert_if_new, transaction
from web.core.http.identity import player_id, private_id
from web.play.dealer import deal_for
from web.play.starting import save_once
from web.store.attempts import are_attempts_of, attempt_on
from web.store.players import is_present, lock_player

SETTINGS = ADVANCED.settings(no_guess=True)
DAYS_READ_FIRST = 16


def fresh_game(day: date) -> Game:
    """Whoever asks first deals the board. If two do at once, the first to save it wins."""
    grid, key = SETTINGS.grid, day.isoformat()
    if db.session.get(DailyBoard, key) is None:
        start = secrets.randbelow(grid.size)
        layout = deal_for(SETTINGS, start)
        with transaction():
            insert_if_new(DailyBoard, day=key, layout=layout.text, start=start)
    board = db.session.get_one(DailyBoard, key)
    return Game.on(Layout(grid, board.layout), board.start)


def attempt_id(day: date) -> str:
    """Of the attempt that the sender's device would start."""
    return private_id(f"daily {day}")


def own_attempt(day: date) -> GameRecord:
    """Made if there is none. The player's lock keeps two devices from making one each."""
    game = fresh_game(day)
    with transaction():
        found = attempt_on(day, lock_player().id)
        return found or save_once(attempt_id(day), lambda: new_attempt(day, game))


def new_attempt(day: date, game: Game) -> GameRecord:
    record = GameRecord.new(SETTINGS, game, now(), Source.DAILY)
    record.day, record.secret_until = day.isoformat(), end_of(day)
    return record


def streak(today: date) -> int:
    """Days in a row with a ranked win. Today breaks it only once today's attempt has failed."""
    span = DAYS_READ_FIRST
    while (days := _streak_within(today, span)) >= span - 1:
        span *= 8
    return days


def _streak_within(today: date, span: int) -> int:
    attempts = select(GameRecord.day, GameRecord.state, GameRecord.unranked).where(
        are_attempts_of(player_id()),
        GameRecord.created_at >= end_of(today - timedelta(span)),
        is_present(player_id()),
    )
    is_won = {
        day: state is State.WON and not unranked
        for day, state, unranked in db.session.execute(attempts)
        if state.is_over
    }
    last = today if today.isoformat() in is_won else today - timedelta(1)
    days = 0
    while is_won.get((last - timedelta(days)).isoformat()):
        days += 1
    return days
