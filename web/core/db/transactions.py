"""Writing to the database, safely beside other threads, workers and machines."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any

from sqlalchemy import Dialect, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.sql.compiler import Compiled

from models import Base, db
from web.core.db.prepared import Prepared
from web.core.db.sqlite_queue import turn_to_write

_BEGIN = Prepared(lambda dialect: text("BEGIN IMMEDIATE").compile(dialect=dialect))


@contextmanager
def transaction() -> Iterator[None]:
    """Commit what the block writes, or nothing. No one else changes what it selects FOR UPDATE."""
    session = db.session()
    connection = session.connection()
    is_sqlite = connection.dialect.name == "sqlite"
    with turn_to_write(connection.engine.url.database) if is_sqlite else nullcontext():
        try:
            if is_sqlite:
                # It drops FOR UPDATE silently, so take its one write lock before the first read.
                _BEGIN.run(connection, {})
            yield
            session.commit()
        except BaseException:
            session.rollback()
            raise


def insert_if_new(table: type[Base], **values: Any) -> bool:
    """Add a row, unless one with its key is there. Says whether it was added."""
    return _insert(table, *values).run(db.session.connection(), values).rowcount == 1


@cache
def _insert(table: type[Base], *columns: str) -> Prepared:
    def write(dialect: Dialect) -> Compiled:
        insert = sqlite.insert(table) if dialect.name == "sqlite" else postgresql.insert(table)
        return insert.on_conflict_do_nothing().compile(dialect=dialect, column_keys=columns)

    return Prepared(write)
