import hashlib
import secrets

from sqlalchemy import exists, or_, select

from game.formats.clicks_to_moves import ImportedGame
from game.formats.moves_to_clicks import export_clicks
from game.grid import Cell
from game.layout import Layout
from game.levels import CUSTOM, LEVEL_BY_BOARD, Settings
from game.replay import Recording
from game.rules import Game
from game.sources import Source
from game.variants import CLASSIC
from models import GameRecord, LoggedBatch, db
from web.clock import now
from web.database.transactions import transaction
from web.identity import derive_id, player_id
from web.play.new_game import build_requested_game, get_or_create_game, refuse_todays_layout
from web.queries import games, move_log

MAX_BATCHES = 5000  # A longer replay has its batches of moves joined, to limit its rows.
MAX_COMPARED = 10  # This many earlier imports of the same board and time are compared with a file.


def save_board(layout: Layout) -> GameRecord:
    record = build_requested_game({"board": str(layout)})
    record.start = _choose_start_cell(layout)
    with transaction():
        return get_or_create_game(secrets.token_hex(12), lambda: record)


def save_replay(imported: ImportedGame) -> tuple[GameRecord, bool]:
    """Return the saved game and whether it is new. A pruned import gets its replay back."""
    refuse_todays_layout(imported.recording.layout)
    made = _build_record(imported)
    recording = imported.recording.merge_batches(MAX_BATCHES)
    earlier = _find_earlier_import(made, recording)
    if earlier and not earlier.is_pruned:
        return earlier, False
    # The id comes from the game's content, so two simultaneous uploads make only one row.
    digest = hashlib.sha256(f"{recording.layout} {recording.batches}".encode()).hexdigest()
    game_id = earlier.id if earlier else derive_id(f"import {digest}")
    with transaction():
        record = get_or_create_game(game_id, lambda: made)
        if record.is_pruned:
            record.layout, record.cells, record.updated_at = made.layout, made.cells, now()
        if not db.session.scalar(select(exists().where(LoggedBatch.game_id == game_id))):
            move_log.add_recording(game_id, recording)
    return record, earlier is None


def _choose_start_cell(layout: Layout) -> Cell | None:
    """Return the blank cell nearest to the middle, or the nearest number if there is no blank."""
    grid = layout.grid

    def rank(cell: Cell) -> tuple[bool, int]:
        x, y = grid.xy(cell)
        return cell in layout.beside_mines, abs(x - grid.width // 2) + abs(y - grid.height // 2)

    safe = (cell for cell in range(grid.width * grid.height) if cell not in layout.mined)
    return min(safe, key=rank, default=None)


def _build_record(imported: ImportedGame) -> GameRecord:
    layout = imported.recording.layout
    game = Game.from_layout(layout)
    game.moves, game.state, game.cells[:] = imported.end
    record = GameRecord.new(_match_settings(layout), game, now(), Source.IMPORT)
    record.clock_ms, record.started_at = imported.ms, record.created_at - imported.ms
    return record


def _match_settings(layout: Layout) -> Settings:
    width, height, mines = layout.grid.width, layout.grid.height, layout.mines
    level = LEVEL_BY_BOARD.get((CLASSIC.name, width, height, mines.total), CUSTOM)
    return Settings(level, CLASSIC, width, height, mines)


def _find_earlier_import(made: GameRecord, recording: Recording) -> GameRecord | None:
    """Find the same game by its content, because an import on another device has another id."""
    figures = "source", "clock_ms", "state", "bbbv", "width", "height", "positive_mines"
    same_figures = (getattr(GameRecord, name) == getattr(made, name) for name in figures)
    same_board = or_(GameRecord.layout == made.layout, GameRecord.cells == "")
    is_own = GameRecord.player_id == player_id()
    for earlier in games.list_newest(is_own, *same_figures, same_board, limit=MAX_COMPARED):
        if earlier.moves == made.moves and earlier.cells in (made.cells, ""):
            return earlier
        if not earlier.is_pruned and _exports_alike(games.load_recording(earlier), recording):
            return earlier
    return None


def _exports_alike(first: Recording, second: Recording) -> bool:
    """A download leaves out question marks and some idle moves, but is still the same game."""
    return export_clicks(first) == export_clicks(second)
