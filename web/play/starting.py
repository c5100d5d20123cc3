"""Making new games."""

from collections.abc import Callable

from game.errors import NotAllowed
from game.grid import Cell
from game.layout import Layout
from game.levels import Settings
from game.rules import Game
from models import GameRecord, Unranked
from web.core.clock import now
from web.core.fields import Fields
from web.core.http.game_settings import read_settings, settings_fields
from web.core.http.identity import player_id
from web.play import forms
from web.store import games


def requested_game(fields: Fields) -> GameRecord:
    """The game that a request asks for, not yet saved."""
    if game_id := fields.get("again", "").strip():
        return _again(games.visible_game(game_id))
    if game_id := fields.get("board_of", "").strip():
        source = games.visible_game(game_id)
        recording = games.recording_of(source)
        return _copy(source, recording.layout, recording.first_click())
    if "board" in fields:
        return _given(*forms.read_given_board(fields))
    return undealt(read_settings(fields))


def undealt(settings: Settings) -> GameRecord:
    return GameRecord.new(settings, Game.undealt(settings.grid, settings.mines), now())


def next_game_fields(record: GameRecord) -> dict[str, str]:
    """What the face asks for: the same settings, or a given board once more."""
    if record.unranked is Unranked.GIVEN:
        return {"again": record.id}
    return settings_fields(record.settings)


def save_once(game_id: str, make: Callable[[], GameRecord]) -> GameRecord:
    """The player's game of this id, locked. It is made and saved if it isn't there yet."""
    if record := games.find(game_id, lock=True):
        return record
    record = make()
    record.id, record.player_id = game_id, player_id()
    games.add(record)
    return games.own_game(game_id, lock=True)


def _again(source: GameRecord) -> GameRecord:
    layout = source.load().layout
    # A dealt layout stays secret, or a second game on it would show the first one's mines.
    if source.unranked is not Unranked.GIVEN or layout is None:
        raise NotAllowed("Only a game on a given board can be started again.")
    return _copy(source, layout, source.start)


def _copy(source: GameRecord, layout: Layout, start: Cell | None) -> GameRecord:
    record = _given(source.settings, layout, start)
    record.secret_until = source.secret_until
    return record


def _given(settings: Settings, layout: Layout, start: Cell | None) -> GameRecord:
    record = GameRecord.new(settings, Game.on(layout, start), now())
    record.unranked = Unranked.GIVEN
    return record
