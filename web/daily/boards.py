"""Deals each day's board, and creates a player's attempt at it."""

import secrets
from datetime import date

from game.layout import Layout
from game.levels import Settings
from game.rules import Game
from game.sources import Source
from game.variants import CLASSIC, Mines
from models import DailyBoard, GameRecord, db
from web.clock import end_of_day, now
from web.database.transactions import insert_if_new, transaction
from web.identity import derive_id
from web.play.dealer import deal_layout
from web.play.new_game import get_or_create_game
from web.queries.daily_attempts import find_attempt
from web.queries.players import lock_current_player

# A stored daily board has no size of its own, so these settings don't follow the list of levels.
SETTINGS = Settings("advanced", CLASSIC, 16, 16, Mines(40), no_guess=True)


def build_daily_game(day: date) -> Game:
    """Return a new game on the day's board. The first request for a day deals and stores it."""
    grid, key = SETTINGS.grid, day.isoformat()
    if db.session.get(DailyBoard, key) is None:
        start = secrets.randbelow(grid.size)
        layout = deal_layout(SETTINGS, start)
        with transaction():
            insert_if_new(DailyBoard, day=key, layout=layout.text, start=start)
    board = db.session.get_one(DailyBoard, key)
    return Game.from_layout(Layout(grid, board.layout), board.start)


def get_or_create_attempt(day: date) -> GameRecord:
    """Return the player's attempt. Locking the player stops two devices from creating one each."""
    new = GameRecord.new(SETTINGS, build_daily_game(day), now(), Source.DAILY)
    new.day, new.secret_until = day.isoformat(), end_of_day(day)
    with transaction():
        found = find_attempt(day, lock_current_player().id)
        return found or get_or_create_game(derive_id(f"daily {day}"), lambda: new)
