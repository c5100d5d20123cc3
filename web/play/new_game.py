"""Making new games."""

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
"""A copy of a board has its first click marked if that was among this many moves."""


def build_requested_game(fields: Fields) -> GameRecord:
    """The game that a request asks for, not yet saved."""
    if game_id := fields.get("again", "").strip():
        return _build_restart(games.get_visible_game(game_id))
    if game_id := fields.get("board_of", "").strip():
        original = games.get_visible_game(game_id)
        games.refuse_if_secret(original)
        recording = games.load_recording(original, until=FIRST_CLICK_WITHIN)
        return _build_on_layout(original.settings, recording.layout, recording.first_click())
    if "board" in fields:
        settings, layout, start = forms.read_given_board(fields)
        refuse_todays_layout(layout)
        return _build_on_layout(settings, layout, start)
    return build_blank_game(read_settings(fields))


def refuse_todays_layout(layout: Layout) -> None:
    """Refuse a winner who brings today's daily board back in, typed or as a file.

    Only a board that the player has won is compared, so this confirms no guess at a layout.
    """
    won = games.find_latest_game(GameRecord.source == Source.DAILY, GameRecord.state == State.WON)
    if won and won.layout == layout.text:
        games.refuse_if_secret(won)


def build_blank_game(settings: Settings) -> GameRecord:
    return GameRecord.new(settings, Game.without_layout(settings.grid, settings.mines), now())


def next_game_fields(record: GameRecord) -> dict[str, str]:
    """What the face asks for: the same settings, or a given board once more."""
    if next_source(record) is Source.GIVEN:
        return {"again": record.id}
    return settings_to_fields(record.settings)


def next_source(record: GameRecord) -> Source:
    """Of the game that the face starts."""
    if record.is_on_todays_board:
        return Source.DEALT
    rules = record.source.rules
    keeps_custom = rules.restarts_on_custom_board and not record.settings.is_preset
    return Source.GIVEN if rules.restarts_on_same_board or keeps_custom else Source.DEALT


def get_or_create_game(game_id: str, make: Callable[[], GameRecord]) -> GameRecord:
    """The player's game of this id, locked. It is made and saved if it isn't there yet."""
    if record := games.find_own_game(game_id, lock=True):
        return record
    record = make()
    record.id, record.player_id = game_id, player_id()
    games.insert_game(record)
    return games.get_own_game(game_id, lock=True)


def _build_restart(original: GameRecord) -> GameRecord:
    layout = original.load().layout
    # A dealt layout stays secret, or a second game on it would show the first one's mines.
    if next_source(original) is not Source.GIVEN or layout is None:
        raise NotAllowed(msg("Only a game on a given board can be started again."))
    games.refuse_if_secret(original)
    return _build_on_layout(original.settings, layout, original.start)


def _build_on_layout(settings: Settings, layout: Layout, start: Cell | None) -> GameRecord:
    return GameRecord.new(settings, Game.from_layout(layout, start), now(), Source.GIVEN)
