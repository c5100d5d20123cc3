"""Connects to SQLite or PostgreSQL, with their own settings for durability and time-outs."""

import atexit
import os
import sqlite3
from functools import partial
from typing import Any

from flask import Flask
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import ArgumentError

from models import db
from web.config import COMMAND_WAIT_SECONDS, StartupError
from web.database import sqlite_files, startup_checks


def init_app(app: Flask) -> None:
    if not app.config["IS_COMMAND"]:  # A command such as `backup` must still be able to run.
        startup_checks.refuse_temporary_database(app)
    url, seconds = app.config["SQLALCHEMY_DATABASE_URI"], app.config["DATABASE_WAIT_SECONDS"]
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = _engine_options(url, seconds)
    try:
        db.init_app(app)
    except (ArgumentError, ImportError) as error:
        raise _cannot_connect(error) from None
    with app.app_context():
        _listen(db.engine, seconds)
        atexit.register(_close, db.engine)


def disconnect(app: Flask) -> None:
    """Close the connections that start-up opened, because forked workers can't share them."""
    with app.app_context():
        if db.engine.name != "sqlite" or db.engine.url.database:  # Closing wipes one in memory.
            db.engine.dispose()


def open_engine(url: URL) -> Engine:
    """Connect to a database other than the app's."""
    try:
        engine = create_engine(url, **_engine_options(url, COMMAND_WAIT_SECONDS))
    except (ArgumentError, ImportError) as error:
        raise _cannot_connect(error) from None
    _listen(engine, COMMAND_WAIT_SECONDS)
    return engine


def describe_error(error: BaseException) -> str:
    """Return the database's error message on one line, without the SQL statement."""
    return " ".join(str(getattr(error, "orig", None) or error).split())


def is_read_only(url: URL) -> bool:
    file = url.database if url.get_backend_name() == "sqlite" else None
    return file is not None and os.access(file, os.F_OK) and not os.access(file, os.W_OK)


def _cannot_connect(error: Exception) -> StartupError:
    cause = describe_error(error)
    if isinstance(error, ImportError):
        return StartupError(f"PostgreSQL's driver needs its library, libpq: {cause}")
    return StartupError(f"The database's URL is wrong: {cause}")


def _engine_options(url: URL, wait_seconds: int) -> dict[str, Any]:
    def unless_in_url(**defaults: int) -> dict[str, int]:
        return {name: value for name, value in defaults.items() if name not in url.query}

    if url.get_backend_name() == "sqlite":
        # Reuse the most recent connection first, because it has the most pages in its cache.
        pool = {"pool_use_lifo": True, "max_overflow": -1} if url.database else {}
        return {"connect_args": unless_in_url(timeout=wait_seconds), **pool}
    return {
        "connect_args": {
            **unless_in_url(connect_timeout=wait_seconds, tcp_user_timeout=wait_seconds * 1000),
            "autocommit": False,
            "client_encoding": "utf8",
            "prepare_threshold": None,  # Behind PgBouncer, prepared statements would clash.
        },
        "pool_size": 8,
        "max_overflow": 0,
        "pool_timeout": wait_seconds,
        "pool_pre_ping": True,
    }


def _listen(engine: Engine, wait_seconds: int) -> None:
    if engine.name == "sqlite":
        event.listen(engine, "connect", _set_up_sqlite)
    else:
        event.listen(engine, "begin", partial(_limit_postgresql_waits, wait_seconds))


def _set_up_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA synchronous = FULL")  # A move is on the disk before it is answered.


def _limit_postgresql_waits(seconds: int, connection: Connection) -> None:
    """Set time-outs for each transaction, because a pooler may refuse them for a connection.

    The second time-out releases the locks of an instance that has frozen.
    """
    connection.exec_driver_sql(
        f"SET LOCAL lock_timeout = '{seconds}s'; "
        f"SET LOCAL idle_in_transaction_session_timeout = '{10 * seconds}s'"
    )


def _close(engine: Engine) -> None:
    sqlite_files.checkpoint_wal(engine)
    engine.dispose()
