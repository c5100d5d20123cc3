"""Routes for restoring a backup, and for downloading or deleting the database that it replaced."""

import sqlite3
from pathlib import Path

from flask import abort, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from game.errors import BadInput, NotAllowed
from game.messages import msg
from models import db
from web.admin import auth, restore
from web.admin.blueprint import blueprint
from web.config import MAX_BACKUP_BYTES
from web.database.connection import describe_error
from web.form_fields import read_bool
from web.htmx import see_other


@blueprint.url_value_preprocessor
def raise_upload_limit(*_route: object) -> None:
    """Let the operator upload a large backup. This hook runs before the body's size is checked."""
    if request.endpoint == "admin.restore_backup" and auth.is_operator():
        request.max_content_length = MAX_BACKUP_BYTES


@blueprint.post("/restore")
def restore_backup() -> ResponseReturnValue:
    live = restore.get_database_file(db.engine.url)
    try:
        if not (file := request.files.get("file")):
            raise BadInput(msg("Choose a backup to restore."))
        _require_confirmation()
        with restore.make_checked_copy(file.stream, live) as copy:
            restored = restore.replace_database(live, copy)
    except (OSError, sqlite3.Error) as error:
        why = msg("The backup could not be restored: %(reason)s.", reason=describe_error(error))
        raise NotAllowed(why) from None
    return render_template("admin/restored.html", restored=restored)


@blueprint.get("/saved/<name>")
def download_saved(name: str) -> ResponseReturnValue:
    response = send_file(_get_saved_file(name), "application/vnd.sqlite3", as_attachment=True)
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.post("/saved/<name>/delete")
def delete_saved(name: str) -> ResponseReturnValue:
    file = _get_saved_file(name)
    _require_confirmation()
    restore.delete_saved(file)
    return see_other(url_for("admin.show", _anchor="restore"))


def _get_saved_file(name: str) -> Path:
    saved = {file.name: file for file in restore.list_saved_databases(db.engine.url)}
    return saved.get(name) or abort(404)


def _require_confirmation() -> None:
    if not read_bool(request.form, "confirm"):
        raise BadInput(msg("Tick the box to confirm. Nothing was changed."))
