"""Replaces a SQLite database's content with a backup's, also under a running server."""

import glob
import os
import secrets
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError

from game.errors import BadInput, NotAllowed
from game.messages import msg
from models import Base
from web.clock import now, to_datetime
from web.config import COMMAND_WAIT_SECONDS, StartupError
from web.database import migrate
from web.database.connection import describe_error, open_engine
from web.database.sqlite_files import make_private

CONSEQUENCES = msg(
    "Everything since the backup was made is undone: newer games go, and deleted players, "
    "removed names and signed-out devices come back."
)

_SQLITE_HEADER = b"SQLite format 3\0"
_FILE_SUFFIXES = ("", "-wal", "-shm")
_FIRST_TABLES = {"alembic_version", "players", "games", "scores"}


class RestoreResult(NamedTuple):
    saved: Path | None  # This file holds the database as it was before the restore.
    is_new_file: bool  # If true, a running server has the old file open and must be restarted.


def get_database_file(url: URL) -> Path:
    if url.get_backend_name() != "sqlite":
        raise NotAllowed(msg("For PostgreSQL, use pg_restore or your provider’s backups."))
    if not url.database:
        raise NotAllowed(msg("The database is in memory, so there is no file to restore into."))
    return Path(url.database)


@contextmanager
def make_checked_copy(backup: IO[bytes], live: Path, log: Path | None = None) -> Iterator[Path]:
    """Yield a temporary copy of the backup, checked and migrated, or raise BadInput.

    `log` is the backup's write-ahead log, which a database copied by hand may have.
    """
    if backup.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
        raise BadInput(msg("This file is not a SQLite database. Nothing was changed."))
    backup.seek(0)
    live.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="restore-", dir=live.parent) as folder:
        copy = Path(folder, "backup.sqlite3")
        make_private(copy)
        with copy.open("wb") as target:
            shutil.copyfileobj(backup, target)
        if log and log.is_file():
            make_private(Path(f"{copy}-wal"))
            shutil.copyfile(log, f"{copy}-wal")
        _check(copy)
        _migrate(copy)
        yield copy


def replace_database(live: Path, copy: Path) -> RestoreResult:
    """Save the live database beside itself, and give it the copy's content in one transaction."""
    stamp = f"{to_datetime(now()):%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}"
    saved = live.with_name(f"{live.stem}-before-restore-{stamp}.sqlite3")
    is_new_file = not (live.exists() and _is_readable(live))
    if is_new_file:
        _move(live, saved)
        _create(live)
    with closing(_connect(live)) as target, closing(_connect(copy)) as source:
        _match_page_size(source, target)
        target.execute("PRAGMA journal_mode = WAL")

        def save_first(status: int, _remaining: int, _total: int) -> None:
            """Save the old content after the copy's first step, which locks other writers out."""
            if status == sqlite3.SQLITE_BUSY:
                raise sqlite3.OperationalError("the database is locked")
            if not (is_new_file or saved.exists()):
                with closing(_connect(live)) as before:
                    _save(before, saved)
                    _carry_over(before, source)

        source.backup(target, pages=8, progress=save_first)
        target.execute("PRAGMA wal_checkpoint(PASSIVE)")
    return RestoreResult(saved if saved.exists() else None, is_new_file)


def list_saved_databases(url: URL) -> list[Path]:
    if url.get_backend_name() != "sqlite" or not url.database:
        return []
    live = Path(url.database)
    return sorted(live.absolute().parent.glob(f"{glob.escape(live.stem)}-before-restore-*.sqlite3"))


def delete_saved(saved: Path) -> None:
    for suffix in _FILE_SUFFIXES:
        Path(f"{saved}{suffix}").unlink(missing_ok=True)


def _connect(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(file, timeout=COMMAND_WAIT_SECONDS)


def _check(copy: Path) -> None:
    damaged = BadInput(msg("This file is damaged or incomplete. Nothing was changed."))
    foreign = BadInput(msg("This file is not a Minesweeper database. Nothing was changed."))
    try:
        with closing(_connect(copy)) as connection:
            if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise damaged
            tables = {name for [name] in connection.execute("SELECT name FROM sqlite_master")}
            if not tables >= _FIRST_TABLES:
                raise foreign
            versions = {row[0] for row in connection.execute("SELECT * FROM alembic_version")}
    except sqlite3.DatabaseError:
        raise damaged from None
    if not versions:
        raise foreign
    if not versions <= migrate.known_revisions():
        raise BadInput(
            msg("This backup is from a newer version of Minesweeper. Nothing was changed.")
        )


def _migrate(copy: Path) -> None:
    engine = open_engine(URL.create("sqlite", database=str(copy)))
    try:
        migrate.upgrade(engine)
        with engine.connect() as connection:
            for table in Base.metadata.sorted_tables:
                connection.execute(table.select().limit(0))  # It fails if a column is missing.
    except (StartupError, DBAPIError) as error:
        reason = describe_error(error.__context__ or error)  # The outer error names a temp file.
        why = msg("This backup can’t be used: %(reason)s. Nothing was changed.", reason=reason)
        raise BadInput(why) from None
    finally:
        engine.dispose()


def _is_readable(live: Path) -> bool:
    try:
        with closing(_connect(live)) as connection:
            connection.execute("SELECT count(*) FROM sqlite_master")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname in ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"):
            return False
        raise  # A lock or a failed disk doesn't mean that the content is damaged.
    return True


def _move(live: Path, saved: Path) -> None:
    """Move a database aside with its write-ahead log, which would corrupt a new database."""
    for suffix in _FILE_SUFFIXES:
        with suppress(FileNotFoundError):
            Path(f"{live}{suffix}").rename(f"{saved}{suffix}").chmod(0o600)


def _create(file: Path) -> None:
    make_private(file)
    if sys.platform != "win32" and os.geteuid() == 0:
        # A hosting platform's shell often runs as root, but the server runs as the folder's owner.
        os.chown(file, file.parent.stat().st_uid, -1)


def _match_page_size(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Give the source the target's page size, without which SQLite refuses to copy it."""
    [size] = target.execute("PRAGMA page_size").fetchone()
    if source.execute("PRAGMA page_size").fetchone() != (size,):
        source.executescript(f"PRAGMA journal_mode = DELETE; PRAGMA page_size = {size}; VACUUM")


def _save(live: sqlite3.Connection, saved: Path) -> None:
    """Copy the live database page by page, which works even if it is damaged."""
    partial = saved.with_suffix(".partial")
    _create(partial)
    try:
        with closing(_connect(partial)) as target:
            live.backup(target)
        partial.rename(saved)
    finally:
        partial.unlink(missing_ok=True)


def _carry_over(live: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    """Copy the sign-outs and the newest race revision from the live database, if it has them."""
    ended, newest = [], 0
    with suppress(sqlite3.DatabaseError):
        ended = live.execute("SELECT expires_at FROM ended_sign_ins").fetchall()
    with suppress(sqlite3.DatabaseError):
        [newest] = live.execute("SELECT coalesce(max(revision), 0) FROM races").fetchone()
    with copy:
        copy.executemany("INSERT OR IGNORE INTO ended_sign_ins (expires_at) VALUES (?)", ended)
        # Workers and open pages cache a race by its revision, so an old number must not be reused.
        copy.execute("UPDATE races SET revision = max(revision, ?) + 1", [newest])
