"""Uploads and downloads replay files through the test client."""

from sqlalchemy import select

from models import LoggedBatch, db
from tests.support.markup import parse
from tests.support.player import HTMX, get_game_id
from tests.support.replay_files import as_form


def upload_file(player, data, name="game.evf", headers=None):
    return player.client.post("/imports", data=as_form(data, name), headers=headers)


def import_game(player, data, **options):
    """Upload a file that must be accepted, and return its game's address."""
    answer = upload_file(player, data, **options)
    assert answer.status_code == 303, answer.text
    return answer.location.removesuffix("/replay")


def get_refusal(player, data, status=400, **options):
    """Upload a file that must be refused, and return the text of the refusal."""
    answer = upload_file(player, data, headers=HTMX, **options)
    assert answer.status_code == status, answer.text
    return parse(answer.text).text


def download_file(player, game, file="replay.evf"):
    answer = player.client.get(f"{game}/{file}")
    assert answer.status_code == 200, answer.text
    return answer.data


def get_move_log(player, game):
    """Return each stored move of the game, with its time in milliseconds."""
    rows = select(LoggedBatch.clock_ms, LoggedBatch.moves).filter_by(game_id=get_game_id(game))
    with player.app.app_context():
        batches = db.session.execute(rows.order_by(LoggedBatch.first_move)).all()
    return [(ms, move) for ms, moves in batches for move in moves.split()]
