"""Builds and saves new games: at a level, on a typed-in board, or on another game's board."""

from collections.abc import Callable

from game.errors import NotAllowed
from game.grid import Cell
from game.layout import Layout
from game.levels import Settings
from game.messages import msg
from game.rules import Game
from game.sources import Source
from game.view import State
from models import GameRecord
from web.clock import now
from web.form_fields import Fields
from web.identity import player_id
from web.level_fields import read_settings, settings_to_fields
from web.play import forms
from web.queries import games

FIRST_CLICK_WITHIN = 2000
"""A copy of a board marks the original's first click, which is looked for in this many moves."""


def build_requested_game(fields: Fields) -> GameRecord:
    """Return an unsaved game for the settings, board or earlier game that the fields name."""
    if game_id := fields.get("again", "").strip():
        return _build_restart(games.get_visible_game(game_id))
    if game_id := fields.get("board_of", "").strip():
        original = games.get_visible_game(game_id)
        games.refuse_if_secret(original)
        recording = games.load_recording(original, until=FIRST_CLICK_WITHIN)
        record = _build_on_layout(original.settings, recording.layout, recording.first_click())
        record.original_id = original.id
        return record
    if "board" in fields:
        settings, layout, start = forms.read_given_board(fields)
        refuse_todays_layout(layout)
        return _build_on_layout(settings, layout, start)
    return build_blank_game(read_settings(fields))


def refuse_todays_layout(layout: Layout) -> None:
    """Refuse to start a game on today's daily layout, which a winner could type in or import.

    The layout is compared only for a player who has won it, so no one can test guesses here.
    """
    won = games.find_latest_game(GameRecord.source == Source.DAILY, GameRecord.state == State.WON)
    if won and won.layout == layout.text:
        games.refuse_if_secret(won)


def build_blank_game(settings: Settings) -> GameRecord:
    return GameRecord.new(settings, Game.without_layout(settings.grid, settings.mines), now())


def next_game_fields(record: GameRecord) -> dict[str, str]:
    """Return the fields that the face button posts: the same settings, or the same given board."""
    if next_source(record) is Source.GIVEN:
        return {"again": record.id}
    return settings_to_fields(record.settings)


def next_source(record: GameRecord) -> Source:
    """Return the source of the game that the face button starts after this one."""
    if record.is_on_todays_board:
        return Source.DEALT
    rules = record.source.rules
    keeps_custom = rules.restarts_on_custom_board and not record.settings.is_preset
    return Source.GIVEN if rules.restarts_on_same_board or keeps_custom else Source.DEALT


def get_or_create_game(game_id: str, build: Callable[[], GameRecord]) -> GameRecord:
    """Lock and return the player's game with this id, first saving `build()` if there is none."""
    if record := games.find_own_game(game_id, lock=True):
        return record
    record = build()
    record.id, record.player_id = game_id, player_id()
    games.insert_game(record)
    return games.get_own_game(game_id, lock=True)


def _build_restart(original: GameRecord) -> GameRecord:
    layout = original.load().layout
    # A dealt board can't be restarted, because the copy would give away the original's mines.
    if next_source(original) is not Source.GIVEN or layout is None:
        raise NotAllowed(msg("Only a game on a given board can be started again."))
    games.refuse_if_secret(original)
    record = _build_on_layout(original.settings, layout, original.start)
    record.original_id = original.original_id
    return record


def _build_on_layout(settings: Settings, layout: Layout, start: Cell | None) -> GameRecord:
    return GameRecord.new(settings, Game.from_layout(layout, start), now(), Source.GIVEN)
