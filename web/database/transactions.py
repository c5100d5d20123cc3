"""Provides the one way to write to the database, which is safe across threads and instances."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any

from flask import current_app
from sqlalchemy import Insert
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as DatabaseTimeoutError

from models import Base, db

_sqlite_writer = threading.Lock()
_sqlite_commits = 0


@contextmanager
def transaction() -> Iterator[None]:
    """Commit all of the block's writes, or none. Rows that it selects FOR UPDATE stay locked."""
    session = db.session()
    if session.in_transaction():  # End an earlier read, so that the block sees fresh rows.
        session.commit()
    with _sqlite_write_lock() if db.engine.name == "sqlite" else nullcontext():
        try:
            yield
            session.commit()
        except BaseException:
            session.rollback()
            raise


def insert_if_new(table: type[Base], **values: Any) -> bool:
    """Add a row unless one with its key is there, and return whether it was added."""
    insert = _insert_if_new(table, db.engine.name)
    return db.session.connection().execute(insert, values).rowcount == 1


@cache
def _insert_if_new(table: type[Base], dialect: str) -> Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    return insert.on_conflict_do_nothing().execution_options(preserve_rowcount=True)


@contextmanager
def _sqlite_write_lock() -> Iterator[None]:
    """Take SQLite's one write lock before any read, because SQLite ignores FOR UPDATE.

    Threads queue on a Python lock first. SQLite itself would make them poll, with growing pauses.
    """
    global _sqlite_commits
    _wait_for_turn()
    try:
        db.session.connection().exec_driver_sql("BEGIN IMMEDIATE")
        yield
        _sqlite_commits += 1
    except OperationalError as error:
        db.session.rollback()
        if getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_READONLY"):
            db.engine.dispose()  # Reconnect, so that writes resume once the file is writable.
        raise
    finally:
        _sqlite_writer.release()


def _wait_for_turn() -> None:
    """Wait for as long as the queue moves. On a busy machine, a full queue can take seconds."""
    commits_seen = None
    while commits_seen != _sqlite_commits:
        commits_seen = _sqlite_commits
        if _sqlite_writer.acquire(timeout=current_app.config["DATABASE_WAIT_SECONDS"]):
            return
    raise DatabaseTimeoutError("An earlier write has not finished.")
