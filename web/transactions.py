"""Writing to the database, safely beside other threads, workers and machines."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any

from sqlalchemy import Connection, Dialect, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.sql.compiler import Compiled

from models import Base, db
from web.database import WAIT_SECONDS
from web.prepared import Prepared

_BEGIN = Prepared(lambda dialect: text("BEGIN IMMEDIATE").compile(dialect=dialect))
_writing = threading.Lock()


@contextmanager
def transaction() -> Iterator[None]:
    """Commit what the block writes, or nothing. No one else changes what it selects FOR UPDATE."""
    session = db.session()
    connection = session.connection()
    is_sqlite = connection.dialect.name == "sqlite"
    with _in_single_file(connection) if is_sqlite else nullcontext():
        try:
            if is_sqlite:
                # It drops FOR UPDATE silently, so take its one write lock before the first read.
                _BEGIN.run(connection, {})
            yield
            session.commit()
        except BaseException:
            session.rollback()
            raise


@contextmanager
def _in_single_file(connection: Connection) -> Iterator[None]:
    """A queue for SQLite's lock. Its own writers sleep ever longer, and some wait for a second."""
    if not _writing.acquire(timeout=WAIT_SECONDS):
        raise PoolTimeoutError("Too many writers are waiting.")
    try:
        with _among_workers(connection.engine.url.database):
            yield
    finally:
        _writing.release()


@contextmanager
def _among_workers(database: str | None) -> Iterator[None]:
    """The system wakes the next worker at once, where filelock would poll."""
    if sys.platform == "win32" or not database:
        yield
    else:
        import fcntl

        with open(f"{database}.queue", "ab", buffering=0) as file:  # noqa: PTH123
            fcntl.flock(file, fcntl.LOCK_EX)
            yield


def insert_if_new(table: type[Base], **values: Any) -> bool:
    """Add a row, unless one with its key is there. Says whether it was added."""
    return _insert(table, *values).run(db.session.connection(), values).rowcount == 1


@cache
def _insert(table: type[Base], *columns: str) -> Prepared:
    def write(dialect: Dialect) -> Compiled:
        insert = sqlite.insert(table) if dialect.name == "sqlite" else postgresql.insert(table)
        return insert.on_conflict_do_nothing().compile(dialect=dialect, column_keys=columns)

    return Prepared(write)
