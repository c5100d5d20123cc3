"""Making new games."""

from game.errors import NotAllowed
from game.levels import Settings
from game.rules import Game
from models import GameRecord, Unranked
from web.clock import now
from web.fields import Fields
from web.identity import player_id
from web.play import forms, records
from web.play.settings import read_settings, settings_fields


def requested_game(fields: Fields) -> GameRecord:
    """The game that a request asks for, not yet saved."""
    if again := fields.get("again", "").strip():
        return on_the_same_board(again)
    if "board" in fields:
        settings, layout, start = forms.read_given_board(fields)
        return _given(settings, Game.on(layout, start))
    return undealt(read_settings(fields))


def undealt(settings: Settings) -> GameRecord:
    return GameRecord.new(settings, Game.undealt(settings.grid, settings.mines), now())


def next_game_fields(record: GameRecord) -> dict[str, str]:
    """What the face asks for: the same settings, or a given board once more."""
    if record.unranked is Unranked.GIVEN:
        return {"again": record.id}
    return settings_fields(record.settings)


def save_once(game_id: str, fields: Fields) -> GameRecord:
    """The player's game of this id, locked. It is made and saved if it isn't there yet."""
    if record := records.find(game_id, lock=True):
        return record
    record = requested_game(fields)
    record.id, record.player_id = game_id, player_id()
    records.add(record)
    return records.own_game(game_id, lock=True)


def on_the_same_board(game_id: str) -> GameRecord:
    record = records.visible_game(game_id)
    layout = record.load().layout
    # A dealt layout stays secret, or a second game on it would show the first one's mines.
    if record.unranked is not Unranked.GIVEN or layout is None:
        raise NotAllowed("Only a game on a given board can be started again.")
    return _given(record.settings, Game.on(layout, record.start))


def _given(settings: Settings, game: Game) -> GameRecord:
    record = GameRecord.new(settings, game, now())
    record.unranked = Unranked.GIVEN
    return record
