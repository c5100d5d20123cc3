"""Bringing the database up to date when the app starts."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from alembic import command
from alembic.config import Config
from filelock import FileLock
from flask import Flask
from sqlalchemy import Connection, Engine

from models import db
from web.config import ROOT


def init_app(app: Flask) -> None:
    with app.app_context():
        upgrade(db.engine)


def upgrade(engine: Engine, revision: str = "head") -> None:
    with _alone(engine) as connection:
        command.upgrade(alembic_config(connection), revision)


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(ROOT / "migrations").replace("%", "%%"))
    return config


@contextmanager
def _alone(engine: Engine) -> Iterator[Connection]:
    """One transaction, while other workers wait: Alembic takes no lock of its own."""
    path = engine.url.database
    if path:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
    # SQLite's busy time-out doesn't cover the switch to WAL, hence a lock outside it.
    with FileLock(f"{path}.lock") if path else nullcontext(), engine.begin() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection
