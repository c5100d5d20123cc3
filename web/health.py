"""The health check."""

from flask import Blueprint, Response
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from models import Player, db

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def check() -> Response:
    try:
        db.session.execute(select(Player.id).limit(1))
    except SQLAlchemyError:
        return Response("The database is not answering.\n", 503, mimetype="text/plain")
    return Response("ok\n", mimetype="text/plain")
