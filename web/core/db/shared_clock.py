"""The one clock that times games, whichever instance a move reaches.

Instances that share a PostgreSQL database use its clock. Those that share a SQLite file are on
one machine, and use that machine's.
"""

from sqlalchemy import ColumnElement, Dialect, literal_column, null, select

from models import db
from web.core.clock import now


def column(dialect: Dialect) -> ColumnElement[int] | ColumnElement[None]:
    """Selected beside a row, so that reading the clock costs no round trip of its own."""
    if dialect.name == "sqlite":
        return null()
    return literal_column("CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)")


def reading(selected: int | None) -> int:
    """Milliseconds since 1970, given the value of `column`."""
    return now() if selected is None else selected


def read() -> int:
    """With a query of its own."""
    return reading(db.session.scalar(select(column(db.engine.dialect))))
