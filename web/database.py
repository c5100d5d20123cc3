"""Connections and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from flask import Flask
from sqlalchemy import Insert, event
from sqlalchemy.dialects import sqlite

from models import Base, db

BUSY_SECONDS = 4


def init_app(app: Flask) -> None:
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {"connect_args": {"timeout": BUSY_SECONDS}}
    db.init_app(app)
    with app.app_context():
        event.listen(db.engine, "connect", _prepare_sqlite)


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")


@contextmanager
def transaction() -> Iterator[None]:
    """Commit what the block writes, or nothing. No one else changes what it selects FOR UPDATE."""
    session = db.session()
    try:
        # SQLite drops FOR UPDATE silently, so take its one write lock before the first read.
        session.connection().exec_driver_sql("BEGIN IMMEDIATE")
        yield
        session.commit()
    except BaseException:
        session.rollback()
        raise


def insert_if_new(table: type[Base], **values: Any) -> bool:
    """Add a row, unless one with its key is there. Says whether it was added."""
    return db.session.connection().execute(_insert(table), values).rowcount == 1


@cache
def _insert(table: type[Base]) -> Insert:
    return sqlite.insert(table).on_conflict_do_nothing()
