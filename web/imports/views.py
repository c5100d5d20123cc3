from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from game.errors import BadInput, GameError, NotAllowed
from game.formats import mbf
from game.formats.file_types import FileType, detect_file_type
from game.messages import msg
from models import db
from web.config import MAX_BODY_BYTES
from web.errors import render_error
from web.form_fields import read_bool
from web.htmx import fragment_or_redirect, see_other
from web.i18n import translate
from web.imports import run_parser, save_import
from web.queries import games
from web.rate_limits import limit_new_games

MAX_FILE_BYTES = 2**20
TOO_LARGE = msg("The file is too large. It may be up to 1 MB.")

blueprint = Blueprint("imports", __name__, url_prefix="/imports")


@blueprint.get("")
def show() -> str:
    return render_template("imports/page.html")


@blueprint.post("")
@limit_new_games
def upload() -> ResponseReturnValue:
    data = _read_upload()
    if (kind := detect_file_type(data)) is FileType.MBF:
        record, is_new = save_import.save_board(mbf.read(data)), True
        url = url_for("play.show", game_id=record.id)
    else:
        record, is_new = save_import.save_replay(run_parser.read_replay(kind, data))
        url = url_for("replay.show", game_id=record.id)
    return fragment_or_redirect(url, "imports/_outcome.html", record=record, is_new=is_new, url=url)


@blueprint.post("/<game_id>/delete")
def delete(game_id: str) -> ResponseReturnValue:
    with games.edit_own_game(game_id) as record:
        if not record.source.rules.may_delete:
            raise NotAllowed(msg("Only an imported game, or one on a given board, can be deleted."))
        if not read_bool(request.form, "confirm"):
            raise BadInput(
                msg("Nothing was deleted. Tick the box, or send confirm=on, if you are sure.")
            )
        db.session.delete(record)  # Foreign keys delete its moves, review and puzzles.
    return see_other(url_for("stats.show", source=record.source, _anchor="games"))


@blueprint.url_value_preprocessor
def raise_upload_limit(*_route: object) -> None:
    """Allow a file and the form around it. This hook runs before the body's size is checked."""
    request.max_content_length = MAX_FILE_BYTES + MAX_BODY_BYTES


@blueprint.context_processor
def describe_limits() -> dict[str, object]:
    return {
        "reads_replays": run_parser.is_available(),
        "most_bytes": MAX_FILE_BYTES,
        "too_large": TOO_LARGE,
    }


@blueprint.errorhandler(HTTPException)
@blueprint.errorhandler(GameError)
def show_error_beside_form(error: HTTPException | GameError) -> Response:
    if isinstance(error, RequestEntityTooLarge):
        error = RequestEntityTooLarge(translate(TOO_LARGE))
    return render_error(error, "imports/page.html")


def _read_upload() -> bytes:
    files = request.files.getlist("file")
    if len(files) > 1:
        raise BadInput(msg("Send one file at a time."))
    data = b""
    if files:
        files[0].seek(0)  # The view runs a second time if the player is merged meanwhile.
        data = files[0].read(MAX_FILE_BYTES + 1)
    if not (data or (files and files[0].filename)):
        raise BadInput(msg("No file came. Choose one, and send it as a multipart form."))
    if len(data) > MAX_FILE_BYTES:
        raise RequestEntityTooLarge
    return data
