"""Connecting to SQLite or PostgreSQL."""

import math
import sqlite3
import time
from functools import partial
from pathlib import Path
from typing import Any

from flask import Flask
from sqlalchemy import URL, Dialect, StaticPool, event
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import InvalidatePoolError
from sqlalchemy.pool import ConnectionPoolEntry

from models import db

WAIT_SECONDS = 3
"""For a lock or a connection. It is under the time that a page waits for an answer."""
RESTED_SECONDS = 0.05
"""A connection that was used more recently than this can't have missed a database restart."""


def init_app(app: Flask) -> None:
    url = app.config["SQLALCHEMY_DATABASE_URI"]
    app.config.setdefault("SQLALCHEMY_ENGINE_OPTIONS", engine_options(url))
    db.init_app(app)
    with app.app_context():
        if url.get_backend_name() == "sqlite":
            event.listen(db.engine, "connect", _prepare_sqlite)
        else:
            event.listen(db.engine, "checkin", _note_use)
            event.listen(db.engine, "checkout", partial(_ping_if_rested, db.engine.dialect))
    if (platform := app.config["PLATFORM"]) and _is_off_any_volume(url):
        app.logger.warning(
            "%s wipes this disk at every deploy, and the SQLite database with it: all games and "
            "scores will be lost. Set DATABASE_URL to a file on a volume, or to PostgreSQL.",
            platform,
        )


def disconnect(app: Flask) -> None:
    """For the end of start-up: a server may fork next, and workers mustn't share a connection."""
    with app.app_context():
        if not isinstance(
            db.engine.pool, StaticPool
        ):  # Closing that would lose an in-memory database.
            db.engine.dispose()


def engine_options(url: URL) -> dict[str, Any]:
    if url.get_backend_name() == "sqlite":
        # The connection that was used last has the warmest page cache.
        in_turn = {"pool_use_lifo": True} if url.database else {}
        return {"connect_args": {"timeout": WAIT_SECONDS}, **in_turn}
    return {
        "connect_args": {"connect_timeout": WAIT_SECONDS, "tcp_user_timeout": WAIT_SECONDS * 1000},
        "pool_use_lifo": True,
        "pool_size": 3,  # More would only compete for the interpreter lock.
        "max_overflow": 0,
        "pool_timeout": WAIT_SECONDS,
    }


def cause(error: Exception) -> str:
    """What the database said, on one line and without the statement."""
    return " ".join(str(getattr(error, "orig", None) or error).split())


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = NORMAL")  # sqlite_queue.py syncs each commit.


def _note_use(_connection: object, entry: ConnectionPoolEntry) -> None:
    entry.info["used_at"] = time.monotonic()


def _ping_if_rested(
    dialect: Dialect, connection: DBAPIConnection, entry: ConnectionPoolEntry, _proxy: object
) -> None:
    """Connections die when the database restarts. `pool_pre_ping` would make every move ask."""
    if time.monotonic() - entry.info.get("used_at", math.inf) > RESTED_SECONDS:
        try:
            dialect.do_ping(connection)
        except dialect.loaded_dbapi.Error as error:
            raise InvalidatePoolError from error


def _is_off_any_volume(url: URL) -> bool:
    if url.get_backend_name() != "sqlite":
        return False
    return not any(folder.is_mount() for folder in Path(url.database or "").parents[:-1])
