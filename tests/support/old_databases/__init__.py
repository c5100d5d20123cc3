"""Loads databases as earlier versions stored them."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import MetaData, create_engine, func, select

from web.config import parse_database_url
from web.database import migrate

COOKIE = "a" * 64
WON = "/games/88f7c864458f899d11f3b254"
LOST = "/games/eb9a84db38aeea33896c9108"
PAUSED = "/games/88eda35d8c1e426582d3866b"


def load_sql_dump(revision, folder):
    """Make a SQLite file from the dump of that revision, and return its URL."""
    path = folder / "old.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(Path(__file__).with_name(f"{revision}.sql").read_text("utf-8"))
    return f"sqlite:///{path}"


def fill_database(url, revision, rows_by_table):
    """Put rows into an empty database, and leave it at that revision of the schema."""
    engine, metadata = create_engine(parse_database_url(url)), MetaData()
    migrate.upgrade(engine, revision)
    with engine.begin() as connection:
        metadata.reflect(connection)
        for name, rows in rows_by_table.items():
            table = metadata.tables[name]
            connection.execute(table.insert(), rows)
            if engine.name == "postgresql" and name in ("scores", "actions"):
                ids = func.pg_get_serial_sequence(name, "id")
                connection.execute(select(func.setval(ids, func.max(table.c.id))))
    engine.dispose()
    return url
