"""The few statements that every move runs.

SQLAlchemy writes each of them once for each kind of database, and from then on they go straight to
the driver: its work around each execution was a quarter of a move's time under load.
"""

from collections.abc import Callable, Mapping
from typing import Any

from sqlalchemy import Connection, Dialect
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.sql.compiler import Compiled

from models import db
from web.core.db.lent_connection import Lent, current


class Prepared:
    """No type converts the values or the rows, so they are plain strings and numbers."""

    def __init__(self, write: Callable[[Dialect], Compiled]) -> None:
        self._write = write
        self._written: dict[str, tuple[str, list[str] | None]] = {}

    def run(self, connection: Connection, values: Mapping[str, Any]) -> DBAPICursor:
        return self._run(Lent.of(connection), values)

    def execute(self, values: Mapping[str, Any]) -> DBAPICursor:
        """On the transaction's connection, or outside one on the session's."""
        return self._run(current() or Lent.of(db.session.connection()), values)

    def _run(self, lent: Lent, values: Mapping[str, Any]) -> DBAPICursor:
        dialect = lent.engine.dialect
        if dialect.name not in self._written:
            compiled = self._write(dialect)
            self._written[dialect.name] = str(compiled), getattr(compiled, "positiontup", None)
        sql, order = self._written[dialect.name]
        try:
            cursor = lent.pooled.cursor()
            cursor.execute(sql, values if order is None else [values[name] for name in order])
        except dialect.loaded_dbapi.Error as error:
            raise lent.failure(error, sql) from error
        return cursor
