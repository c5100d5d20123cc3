"""The "How to play" page, the health check, and where crawlers needn't go."""

from flask import Blueprint, Response, render_template
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from models import Player, db

help_pages = Blueprint("help", __name__)
health = Blueprint("health", __name__)


@help_pages.get("/help")
def show() -> str:
    return render_template("site/help.html")


@health.get("/healthz")
def check() -> Response:
    try:
        db.session.execute(select(Player.id).limit(1))
    except SQLAlchemyError:
        return Response("The database is not answering.\n", 503, mimetype="text/plain")
    return Response("ok\n", mimetype="text/plain")


@health.get("/robots.txt")
def robots() -> Response:
    """A crawler that runs scripts would start a review of every replay."""
    rules = "".join(f"Disallow: {path}\n" for path in ("/games/", "/new", "/daily?"))
    return Response(f"User-agent: *\n{rules}", mimetype="text/plain")
