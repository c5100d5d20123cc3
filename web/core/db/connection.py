"""Connecting to SQLite or PostgreSQL."""

import atexit
import math
import os
import sqlite3
import time
from contextlib import suppress
from functools import partial
from typing import Any

from flask import Flask
from sqlalchemy import URL, Dialect, Engine, StaticPool, create_engine, event
from sqlalchemy.exc import ArgumentError, DBAPIError, InvalidatePoolError
from sqlalchemy.pool import ConnectionPoolEntry

from models import db
from web.core.config import StartupError
from web.core.db import postgres_queue, sqlite_files, sqlite_queue, wait_limit
from web.core.db.lent_connection import JoiningSession
from web.core.db.wait_limit import WAIT_SECONDS as WAIT_SECONDS

RESTED_SECONDS = 5
"""A connection that was idle for longer may have been dropped on the way, without a word."""


def init_app(app: Flask) -> None:
    url = app.config["SQLALCHEMY_DATABASE_URI"]
    app.config.setdefault("SQLALCHEMY_ENGINE_OPTIONS", engine_options(url))
    app.before_request(wait_limit.begin)
    db.session.session_factory.class_ = JoiningSession
    try:
        db.init_app(app)
    except ArgumentError as error:
        raise StartupError(f"The database's URL is wrong: {cause(error)}") from None
    app.teardown_appcontext(_end_session)  # Registered later, so it runs before the extension's.
    with app.app_context():
        _listen(db.engine)
        atexit.register(_close, db.engine)
    if is_read_only(url):
        app.logger.warning("%s is read-only: no move can be played until that ends.", url.database)


def disconnect(app: Flask) -> None:
    """For the end of start-up: a server may fork next, and workers mustn't share a connection."""
    with app.app_context():
        if not isinstance(db.engine.pool, StaticPool):  # That holds an in-memory database.
            db.engine.dispose()


def open_engine(url: URL) -> Engine:
    """For a database other than the app's."""
    try:
        engine = create_engine(url, **engine_options(url))
    except ArgumentError as error:
        raise StartupError(f"The database's URL is wrong: {cause(error)}") from None
    _listen(engine)
    return engine


def engine_options(url: URL) -> dict[str, Any]:
    if url.get_backend_name() == "sqlite":
        # The connection that was used last has the warmest page cache. With no limit to their
        # number, writers that wait keep no reader waiting.
        return {"pool_use_lifo": True, "max_overflow": -1} if url.database else {}
    try:
        from web.core.db import postgres_driver
    except ImportError as error:
        raise StartupError(f"PostgreSQL needs psycopg and libpq: {cause(error)}") from None
    postgres_driver.check_options(url)
    defaults = {"connect_timeout": WAIT_SECONDS, "tcp_user_timeout": WAIT_SECONDS * 1000}
    unset = {name: value for name, value in defaults.items() if name not in url.query}
    return {
        "connect_args": {**unset, "client_encoding": "utf8"},
        "poolclass": postgres_queue.BoundedPool,
        "pool_use_lifo": True,
        "pool_size": postgres_queue.CONNECTIONS,
        "max_overflow": 0,
    }


def cause(error: BaseException) -> str:
    """What the database said, on one line and without the statement."""
    return " ".join(str(getattr(error, "orig", None) or error).split())


def _close(engine: Engine) -> None:
    sqlite_files.empty_log(engine)
    engine.dispose()


def _end_session(_error: BaseException | None) -> None:
    """What is left in it was only read, so a database that has gone mustn't cost the answer."""
    if db.session.registry.has():
        with suppress(DBAPIError):
            db.session.close()
        db.session.registry.clear()


def _listen(engine: Engine) -> None:
    if engine.name == "sqlite":
        event.listen(engine, "connect", _prepare_sqlite)
        event.listen(engine, "checkout", partial(_limit_sqlites_wait, engine.url))
    else:
        from web.core.db import postgres_driver

        event.listen(engine, "do_connect", postgres_driver.connect)
        event.listen(engine, "checkin", _note_use)
        event.listen(engine, "checkout", partial(_ping_if_in_doubt, engine.dialect))


def _limit_sqlites_wait(
    url: URL, _connection: object, entry: ConnectionPoolEntry, _proxy: object
) -> None:
    sqlite_queue.limit_wait(url, entry)


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA synchronous = NORMAL")  # sqlite_queue.py syncs each commit.


def _note_use(_connection: object, entry: ConnectionPoolEntry) -> None:
    entry.info["used_at"] = time.monotonic()


def _ping_if_in_doubt(
    dialect: Dialect, connection: Any, entry: ConnectionPoolEntry, _proxy: object
) -> None:
    """Connections die when the database restarts. `pool_pre_ping` would make every move ask."""
    is_rested = time.monotonic() - entry.info.get("used_at", math.inf) > RESTED_SECONDS
    if is_rested or connection.closed or connection.has_news():
        try:
            dialect.do_ping(connection)
        except dialect.loaded_dbapi.Error as error:
            raise InvalidatePoolError from error


def is_read_only(url: URL) -> bool:
    file = url.database if url.get_backend_name() == "sqlite" else None
    return file is not None and os.access(file, os.F_OK) and not os.access(file, os.W_OK)
