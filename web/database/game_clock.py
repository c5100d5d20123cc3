"""The one clock that times games, whichever instance a move reaches."""

from sqlalchemy import text

from models import db
from web.clock import now

_POSTGRESQL_NOW = text("SELECT CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)")


def read() -> int:
    """Return milliseconds since 1970. Instances that share a SQLite file are on one machine."""
    return now() if db.engine.name == "sqlite" else int(db.session.scalar(_POSTGRESQL_NOW))
