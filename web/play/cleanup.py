"""Clearing away games that were made and never started."""

from contextlib import suppress

from flask import Flask, current_app
from sqlalchemy import delete, literal_column, select
from sqlalchemy.exc import OperationalError

from models import GameRecord, db
from web.core.clock import DAY_MS, now
from web.core.db.transactions import transaction

KEPT_DAYS = 30
GAMES_AT_ONCE = 200
REST_MS = 60_000

# Spelled out, because a database uses a partial index only for a literal.
NEVER_STARTED = GameRecord.state == literal_column("'ready'")


def init_app(app: Flask) -> None:
    app.extensions["next_cleanup"] = 0
    with app.app_context(), suppress(OperationalError):  # As when the database is read-only.
        clean_up_if_due()


def clean_up_if_due() -> None:
    """Runs when a game starts, so that no scheduler is needed."""
    if now() < current_app.extensions["next_cleanup"]:
        return
    current_app.extensions["next_cleanup"] = now() + REST_MS
    cutoff = now() - KEPT_DAYS * DAY_MS
    is_stale = NEVER_STARTED, GameRecord.created_at < cutoff, GameRecord.updated_at < cutoff
    ids = db.session.scalars(select(GameRecord.id).where(*is_stale).limit(GAMES_AT_ONCE)).all()
    if ids:
        with transaction():
            db.session.connection().execute(
                delete(GameRecord).where(GameRecord.id.in_(ids), *is_stale)
            )
    if len(ids) == GAMES_AT_ONCE:
        current_app.extensions["next_cleanup"] = 0
