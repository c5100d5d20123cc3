"""Downloads of a finished game: its replay as an EVF file, and its board as an MBF file."""

from flask import Response

from game.errors import NotAllowed
from game.formats import evf, mbf
from game.formats.file_types import FileType
from game.messages import msg
from game.variants import CLASSIC
from models import GameRecord
from web.config import VERSION
from web.queries.games import get_finished_game, load_recording, refuse_if_secret

SOFTWARE = f"Minesweeper for the web {VERSION}"
MAX_MOVES = 50_000
"""This allows five moves for each cell of the largest board. Such a file takes about a second."""


def send_replay_file(game_id: str) -> Response:
    record = _classic_game(game_id)
    if record.moves > MAX_MOVES:
        raise NotAllowed(
            msg("A game of over %(most)s moves is too long to download.", most=MAX_MOVES)
        )
    return _attachment(record, FileType.EVF, evf.write(load_recording(record), SOFTWARE))


def send_board_file(game_id: str) -> Response:
    record = _classic_game(game_id)
    return _attachment(record, FileType.MBF, mbf.write(load_recording(record, until=0).layout))


def _classic_game(game_id: str) -> GameRecord:
    record = get_finished_game(game_id)
    refuse_if_secret(record)
    if record.settings.variant != CLASSIC:
        raise NotAllowed(
            msg(
                "Only a classic game can be downloaded. "
                "EVF and MBF files know neither knight’s moves nor negative mines."
            )
        )
    return record


def _attachment(record: GameRecord, kind: FileType, data: bytes) -> Response:
    # The file name leaves out the game's id, which would lead anyone with the file to its page.
    size, seconds = f"{record.width}x{record.height}", f"{record.clock_ms / 1000:.3f}s"
    name = record.level if record.settings.is_preset else size
    response = Response(data, mimetype="application/octet-stream")
    file_name = f"minesweeper-{name}-{seconds}.{kind}"
    response.headers.set("Content-Disposition", "attachment", filename=file_name)
    return response
