import os
import secrets
import shutil
from pathlib import Path
from tempfile import gettempdir

from flask import Response, request, send_file, url_for
from flask.typing import ResponseReturnValue

from game.errors import NotAllowed
from game.messages import msg
from models import db
from web.admin import backup, prune_games
from web.admin.blueprint import blueprint
from web.admin.site_status import LOW_DISK_BYTES, describe_database
from web.clock import now, to_datetime
from web.config import MAX_DAYS
from web.form_fields import read_int
from web.htmx import fragment_or_redirect, page_or_fragment, see_other

DAYS = range(1, MAX_DAYS + 1)


@blueprint.post("/backup")
def download_backup() -> Response:
    if db.engine.name != "sqlite":
        raise NotAllowed(msg("For PostgreSQL, use pg_dump or your provider’s backups."))
    path = _choose_backup_folder() / f"backup-{secrets.token_hex(4)}.sqlite3"
    backup.back_up(path)
    # Delete the file while it is open, so nothing is left behind. Windows needs O_TEMPORARY for it.
    file = os.fdopen(os.open(path, os.O_RDONLY | getattr(os, "O_TEMPORARY", 0)), "rb")
    path.unlink()
    name = f"minesweeper-{to_datetime(now()):%Y-%m-%d-%H%M}.sqlite3"
    response = send_file(file, "application/vnd.sqlite3", as_attachment=True, download_name=name)
    response.headers["Content-Length"] = os.fstat(file.fileno()).st_size
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.get("/prune")
def preview_pruning() -> ResponseReturnValue:
    if "days" not in request.args:
        return see_other(url_for("admin.show", _anchor="pruning"))
    days = read_int(request.args, "days", DAYS)
    return page_or_fragment(
        "admin/prune_preview.html",
        "admin/_prune_preview.html",
        days=days,
        preview=prune_games.count_prunable(days),
    )


@blueprint.post("/prune")
def prune() -> ResponseReturnValue:
    pruned = str(prune_games.prune(read_int(request.form, "days", DAYS)))
    url = url_for("admin.show", pruned=pruned, _anchor="pruning")
    return fragment_or_redirect(url, "admin/_pruned.html", pruned=pruned)


def _choose_backup_folder() -> Path:
    """Return a folder with room. The database's comes first, since the temporary one may be RAM."""
    needed, file = describe_database().size + LOW_DISK_BYTES, db.engine.url.database
    for folder in (*([Path(file).parent] if file else []), Path(gettempdir())):
        if os.access(folder, os.W_OK) and shutil.disk_usage(folder).free > needed:
            return folder
    raise NotAllowed(msg("The server has no room on its disks for a copy of the database."))
