"""Sets the permissions of SQLite's files, and empties its write-ahead log."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import Engine

_OWNER_ONLY = 0o600
_OTHER_USERS = 0o007


def make_private(file: Path) -> None:
    """Create the file for its owner alone, or restrict an existing one that any user can read."""
    file.parent.mkdir(parents=True, exist_ok=True)
    # An existing file is not opened: closing it would release this process's locks on it.
    with suppress(FileExistsError):
        file.touch(_OWNER_ONLY, exist_ok=False)
    for part in (file, Path(f"{file}-wal"), Path(f"{file}-shm")):
        with suppress(OSError):  # The file may be missing, read-only or another user's.
            if (mode := part.stat().st_mode) & _OTHER_USERS:
                part.chmod(mode & _OWNER_ONLY)


def checkpoint_wal(engine: Engine) -> None:
    """Move the write-ahead log into the main file. That also erases deleted rows from the log."""
    if engine.name == "sqlite" and Path(f"{engine.url.database}-wal").exists():
        # Writers are blocked while this waits for a reader, such as a backup, so it waits only 1 s.
        file = str(engine.url.database)
        with suppress(sqlite3.Error), closing(sqlite3.connect(file, timeout=1)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
