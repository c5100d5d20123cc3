"""Times games by one clock, the database's, because several instances' clocks may differ."""

from sqlalchemy import text

from models import db
from web.clock import now

_POSTGRESQL_NOW = text("SELECT CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)")


def read() -> int:
    """Return the time in ms. With SQLite all instances share a machine, so its clock will do."""
    return now() if db.engine.name == "sqlite" else int(db.session.scalar(_POSTGRESQL_NOW))
