"""Downloading a backup, and pruning."""

import os
import shutil
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from game.errors import NotAllowed
from game.messages import msg
from models import db
from web.admin.state import LOW_DISK_BYTES, describe_database
from web.core import jobs
from web.core.clock import moment, now
from web.core.config import MOST_DAYS
from web.core.fields import whole_number
from web.core.http.htmx import is_htmx, page_or_fragment, see_other
from web.operating import copying, pruning

DAYS = range(1, MOST_DAYS + 1)
PART_BYTES = 256 * 1024
SECONDS_IN_REQUEST = 1.5

blueprint = Blueprint("upkeep", __name__)


@blueprint.post("/backup")
def backup() -> Response:
    if db.engine.name != "sqlite":
        raise NotAllowed(msg("For PostgreSQL, use pg_dump or your provider’s backups."))
    with ExitStack() as cleanup:
        folder = TemporaryDirectory(prefix="backup-", dir=_room(), ignore_cleanup_errors=True)
        cleanup.callback(folder.cleanup)
        path = Path(folder.name, "backup.sqlite3")
        copying.back_up(path)
        size, file = path.stat().st_size, cleanup.enter_context(path.open("rb"))
        folder.cleanup()  # Where an open file can be deleted, even a kill now leaves nothing.
        parts = iter(partial(file.read, PART_BYTES), b"")
        response = Response(parts, mimetype="application/vnd.sqlite3")
        response.call_on_close(cleanup.pop_all().close)
    response.content_length = size
    name = f"minesweeper-{moment(now()):%Y-%m-%d-%H%M}.sqlite3"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@blueprint.get("/prune")
def preview_pruning() -> str:
    days = whole_number(request.args, "days", DAYS)
    return page_or_fragment(
        "admin/prune_preview.html",
        "admin/_prune_preview.html",
        days=days,
        preview=pruning.preview(days),
        is_fragment=is_htmx(),
    )


@blueprint.post("/prune")
def prune() -> ResponseReturnValue:
    days = whole_number(request.form, "days", DAYS)
    job = jobs.run_in_background("Pruning", partial(pruning.prune, days))
    if job is None:
        raise NotAllowed(msg("Pruning is already under way. Try again when it is done."))
    try:
        pruned = str(job.result(SECONDS_IN_REQUEST))
    except TimeoutError:
        pruned = "later"
    if is_htmx():
        return render_template("admin/_pruned.html", pruned=pruned)
    return see_other(url_for("admin.show", pruned=pruned, _anchor="pruning"))


def _room() -> Path:
    """Beside the database if that leaves room for play, since a temporary folder can be memory."""
    needed, file = describe_database().size + LOW_DISK_BYTES, db.engine.url.database
    for folder in (*([Path(file).parent] if file else []), Path(gettempdir())):
        if os.access(folder, os.W_OK) and shutil.disk_usage(folder).free > needed:
            return folder
    raise NotAllowed(msg("The server has no room on its disks for a copy of the database."))
