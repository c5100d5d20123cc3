"""Routes for help, privacy, the choice of language, the manifest, /healthz and robots.txt."""

import secrets
from urllib.parse import unquote, urlsplit

from flask import Blueprint, Response, current_app, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import delete, insert
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.exceptions import HTTPException

from game import races
from game.errors import BadInput
from game.messages import msg
from models import DailyBoard, db
from web.database.transactions import transaction
from web.form_fields import read_choice
from web.full_url import full_url
from web.htmx import is_htmx, see_other
from web.i18n import COOKIE, get_languages
from web.identity import LIFETIME
from web.queries.games import UNSTARTED_DAYS
from web.rate_limits import limiter

blueprint = Blueprint("site", __name__)


@blueprint.get("/help")
def show_help() -> str:
    return render_template("site/help.html")


@blueprint.get("/privacy")
def privacy() -> str:
    return render_template(
        "site/privacy.html", unstarted_days=UNSTARTED_DAYS, race_days=races.KEPT_DAYS
    )


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    return Response(render_template("site/manifest.jinja"), mimetype="application/manifest+json")


@blueprint.get("/healthz")
@limiter.exempt
def health() -> Response:
    try:
        # Write and delete a row larger than any move, so the check fails when the disk is full.
        with transaction():
            key = secrets.token_hex(8)
            db.session.execute(insert(DailyBoard).values(day=key, layout="." * 2**16, start=0))
            db.session.execute(delete(DailyBoard).filter_by(day=key))
    except SQLAlchemyError:
        return Response("The database is not answering writes.\n", 503, mimetype="text/plain")
    return Response("ok\n", mimetype="text/plain")


@blueprint.get("/robots.txt")
def robots() -> Response:
    """Keep crawlers out of games. One that runs scripts would start a review of every replay."""
    rules = "".join(f"Disallow: {path}\n" for path in ("/games/", "/new", "/daily?", "/analysis?"))
    return Response(f"User-agent: *\n{rules}", mimetype="text/plain")


@blueprint.post("/language")
def choose_language() -> ResponseReturnValue:
    if not request.form.get("language", "").strip():
        raise BadInput(msg("Choose a language: %(codes)s.", codes=", ".join(get_languages())))
    code = read_choice(request.form, "language", get_languages(), "").code.lower()
    response = Response(headers={"HX-Refresh": "true"}) if is_htmx() else see_other(_get_back_url())
    response.set_cookie(
        COOKIE, code, LIFETIME, secure=request.is_secure, httponly=True, samesite="Lax"
    )
    return response


def _get_back_url() -> str:
    """Return the referring page if it is on this site and answers a GET, or else the home page."""
    home = url_for("play.home")
    try:
        page = urlsplit(request.referrer or "")
        path = unquote(page.path).removeprefix(request.script_root)
        current_app.url_map.bind("").match(path, "GET")
    except (ValueError, HTTPException):
        return home
    # To a browser, a path that begins with two slashes names another host.
    if not page.geturl().startswith(full_url(home)) or page.path.startswith("//"):
        return home
    return f"{page.path}?{page.query}" if page.query else page.path
