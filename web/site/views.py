"""The help and privacy pages, the manifest, the health check, and where crawlers needn't go."""

import secrets

from flask import Blueprint, Response, render_template
from sqlalchemy import delete, insert
from sqlalchemy.exc import SQLAlchemyError

from game import races
from models import DailyBoard, db
from web.core.db.transactions import transaction
from web.store.games import UNSTARTED_DAYS

help_pages = Blueprint("help", __name__)
health = Blueprint("health", __name__)


@help_pages.get("/help")
def show() -> str:
    return render_template("site/help.html")


@help_pages.get("/privacy")
def privacy() -> str:
    return render_template(
        "site/privacy.html", unstarted_days=UNSTARTED_DAYS, race_days=races.KEPT_DAYS
    )


@help_pages.get("/manifest.webmanifest")
def manifest() -> Response:
    """What a browser needs to install the site as an app."""
    return Response(render_template("site/manifest.jinja"), mimetype="application/manifest+json")


@health.get("/healthz")
def check() -> Response:
    try:
        # The row is larger than what a move writes, so a full disk refuses it too.
        with transaction():
            key = secrets.token_hex(8)
            db.session.execute(insert(DailyBoard).values(day=key, layout="." * 2**16, start=0))
            db.session.execute(delete(DailyBoard).filter_by(day=key))
    except SQLAlchemyError:
        return Response("The database is not answering writes.\n", 503, mimetype="text/plain")
    return Response("ok\n", mimetype="text/plain")


@health.get("/robots.txt")
def robots() -> Response:
    """A crawler that runs scripts would start a review of every replay."""
    rules = "".join(f"Disallow: {path}\n" for path in ("/games/", "/new", "/daily?"))
    return Response(f"User-agent: *\n{rules}", mimetype="text/plain")
