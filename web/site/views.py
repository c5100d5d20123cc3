"""The help and privacy pages, the manifest, the health check, and where crawlers needn't go."""

from flask import Blueprint, Response, render_template
from sqlalchemy import false, update
from sqlalchemy.exc import SQLAlchemyError

from game import races
from models import Player, db
from web.core.db.transactions import transaction
from web.play.cleanup import KEPT_DAYS

help_pages = Blueprint("help", __name__)
health = Blueprint("health", __name__)


@help_pages.get("/help")
def show() -> str:
    return render_template("site/help.html")


@help_pages.get("/privacy")
def privacy() -> str:
    return render_template("site/privacy.html", unstarted_days=KEPT_DAYS, race_days=races.KEPT_DAYS)


@help_pages.get("/manifest.webmanifest")
def manifest() -> Response:
    """What a browser needs to install the site as an app."""
    return Response(render_template("site/manifest.jinja"), mimetype="application/manifest+json")


@health.get("/healthz")
def check() -> Response:
    try:
        with transaction():  # It changes nothing, but fails wherever a move's write would.
            db.session.connection().execute(update(Player).where(false()).values(name=None))
    except SQLAlchemyError:
        return Response("The database is not answering writes.\n", 503, mimetype="text/plain")
    return Response("ok\n", mimetype="text/plain")


@health.get("/robots.txt")
def robots() -> Response:
    """A crawler that runs scripts would start a review of every replay."""
    rules = "".join(f"Disallow: {path}\n" for path in ("/games/", "/new", "/daily?"))
    return Response(f"User-agent: *\n{rules}", mimetype="text/plain")
