"""Writing to the database, safely beside other threads, workers and machines."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from sqlalchemy import Dialect, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import InternalError, OperationalError
from sqlalchemy.sql.compiler import Compiled

from models import Base, db
from web.core.db import postgres_queue, sqlite_queue, wait_limit
from web.core.db.lent_connection import lend
from web.core.db.prepared import Prepared
from web.core.db.sqlite_queue import turn_to_write

_BEGIN = Prepared(lambda dialect: text("BEGIN IMMEDIATE").compile(dialect=dialect))


@contextmanager
def transaction() -> Iterator[None]:
    """Commit what the block writes, or nothing. No one else changes what it selects FOR UPDATE."""
    engine = db.engine
    if db.session.registry.has():
        db.session.commit()  # It has only read. Others can use its connection while this waits.
    if engine.name == "sqlite":
        try:
            with lend(engine) as lent, turn_to_write(engine.url.database), lent.all_or_nothing():
                sqlite_queue.limit_wait(engine.url, lent.pooled)
                with wait_limit.Wait():
                    # It drops FOR UPDATE silently, so take its one write lock before any read.
                    _BEGIN.execute({})
                yield
        except OperationalError as error:
            if getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_READONLY"):
                engine.dispose()  # A connection stays read-only after its file no longer is.
            raise
    else:
        try:
            with postgres_queue.turn_to_write(), lend(engine) as lent, lent.all_or_nothing():
                yield
        except InternalError as error:
            # Such as a server that is read-only, or that ended a transaction for being idle.
            raise OperationalError(None, None, error.orig or error) from error


def insert_if_new(table: type[Base], **values: Any) -> bool:
    """Add a row, unless one with its key is there. Says whether it was added."""
    return _insert(table, *values).execute(values).rowcount == 1


@cache
def _insert(table: type[Base], *columns: str) -> Prepared:
    def write(dialect: Dialect) -> Compiled:
        insert = sqlite.insert(table) if dialect.name == "sqlite" else postgresql.insert(table)
        return insert.on_conflict_do_nothing().compile(dialect=dialect, column_keys=columns)

    return Prepared(write)
