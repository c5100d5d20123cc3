"""Runs the Alembic migrations when the app starts."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock
from flask import Flask
from sqlalchemy import Connection, Engine, func, select
from sqlalchemy.exc import DBAPIError

from models import db
from web.config import ROOT, StartupError
from web.database import sqlite_files, startup_checks
from web.database.connection import describe_error

_ADVISORY_LOCK = int.from_bytes(b"mines")
_ERASES_DELETED_ROWS = "0011"
"""A SQLite file from before this migration can hold deleted names, so it is vacuumed once."""


def init_app(app: Flask) -> None:
    with app.app_context():
        upgrade(db.engine)
        if not app.config["IS_COMMAND"]:
            startup_checks.refuse_narrow_encoding(db.engine)


def upgrade(engine: Engine, revision: str = "head") -> None:
    name = engine.url.database if engine.name == "sqlite" else engine.url.set(query={})
    try:
        with _exclusive_transaction(engine) as connection:
            found = MigrationContext.configure(connection).get_current_heads()
            if not known_revisions().issuperset(found):
                raise StartupError(
                    f"The database {name} was written by a newer version of Minesweeper, "
                    f"and was left as it is. Install that version or a later one."
                )
            if engine.name == "sqlite":
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(ROOT / "migrations").replace("%", "%%"))
            command.upgrade(config, revision)
        if engine.name == "sqlite" and found and found[0] < _ERASES_DELETED_ROWS:
            with suppress(DBAPIError), engine.connect() as connection:  # The disk may be full.
                connection.exec_driver_sql("VACUUM")
    except (DBAPIError, OSError) as error:
        raise StartupError(f"Can't use the database {name}: {describe_error(error)}") from None


def known_revisions() -> set[str]:
    return {step.revision for step in ScriptDirectory(str(ROOT / "migrations")).walk_revisions()}


@contextmanager
def _exclusive_transaction(engine: Engine) -> Iterator[Connection]:
    """Open a transaction that other workers wait for, because Alembic takes no lock of its own."""
    path = engine.url.database if engine.name == "sqlite" else None
    if path:
        sqlite_files.make_private(Path(path))
    # SQLite's busy time-out doesn't cover the switch to WAL, so a lock file guards that.
    with FileLock(f"{path}.lock") if path else nullcontext(), engine.begin() as connection:
        if engine.name == "postgresql":
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        yield connection
