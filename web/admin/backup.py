"""Copies the whole database, to a backup file or into another database."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, Table, func, select, text

from game.errors import BadInput
from models import Base, db
from web.database import migrate, startup_checks
from web.database.connection import open_engine
from web.database.sqlite_files import make_private

ROWS_PER_BATCH = 2000


def back_up(file: Path) -> None:
    if db.engine.name != "sqlite":
        raise BadInput("Only SQLite can be backed up this way. For PostgreSQL, use pg_dump.")
    if file.exists():
        raise BadInput(f"{file} exists already. Name a new file.")
    if not file.parent.is_dir():
        raise BadInput(f"There is no folder {file.parent}.")
    # The file gets its name last, so a killed process leaves nothing that looks like a backup.
    with TemporaryDirectory(prefix="backup-", dir=file.parent) as folder:
        partial = Path(folder, "partial")
        make_private(partial)
        with db.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(partial),))
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.rename(file)


def copy_to(url: URL) -> dict[str, int]:
    """Copy all data into an empty database, in one transaction. Return each table's row count."""
    if url.get_backend_name() == "sqlite" and not url.database:
        raise BadInput("The target names no file, so the copy would be lost. Use sqlite:///file.")
    engine = open_engine(url)
    try:
        migrate.upgrade(engine)
        startup_checks.refuse_narrow_encoding(engine)
        with db.engine.connect() as source, engine.begin() as target:
            # Read all tables from one snapshot, because the server may still be writing.
            is_sqlite = source.dialect.name == "sqlite"
            source.exec_driver_sql(
                "BEGIN" if is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            return _copy(source, target)
    finally:
        engine.dispose()


def _copy(source: Connection, target: Connection) -> dict[str, int]:
    tables = Base.metadata.sorted_tables
    if any(target.execute(table.select().limit(1)).first() for table in tables):
        raise BadInput("The target database holds data already. Nothing was copied.")
    counts = {table.name: 0 for table in tables}
    for table in tables:
        rows = source.execute(table.select().execution_options(yield_per=ROWS_PER_BATCH))
        for some in rows.partitions():
            target.execute(table.insert(), [row._asdict() for row in some])
            counts[table.name] += len(some)
        _continue_ids(table, source, target)
    return counts


def _continue_ids(table: Table, source: Connection, target: Connection) -> None:
    """Make the target's ids continue after the source's last, so no deleted row's id is reused."""
    if table.autoincrement_column is None:
        return
    sequence = func.pg_get_serial_sequence(table.name, table.autoincrement_column.name)
    named = {"name": table.name}
    if source.dialect.name != "sqlite":
        last = source.scalar(select(func.pg_sequence_last_value(sequence)))
    else:
        last = source.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :name"), named)
    # SQLite keeps no sequence for a table without AUTOINCREMENT.
    last = last or target.scalar(select(func.max(table.autoincrement_column)))
    if not last:
        return
    if target.dialect.name == "sqlite":
        target.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), named)
        insert = text("INSERT INTO sqlite_sequence VALUES (:name, :last)")
        target.execute(insert, {**named, "last": last})
    else:
        target.execute(select(func.setval(sequence, last)))
