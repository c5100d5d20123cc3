"""A queue for SQLite's one write lock, which sets how many moves a second it can take.

SQLite's own writers sleep ever longer while they wait, some for a second. And with
`synchronous=FULL` each holds the lock while the disk works, which is over half of its turn.
"""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from web.core.db.connection import WAIT_SECONDS

_writing = threading.Lock()
_sync = getattr(os, "fdatasync", os.fsync)


@contextmanager
def turn_to_write(database: str | None) -> Iterator[None]:
    """Run the block while no one else writes, and return once its commit is on the disk.

    The caller has a connection open, so the write-ahead log stays the same file. SQLite takes no
    lock on that file, so closing it here releases none.
    """
    if not database:  # It is in memory.
        with _among_threads():
            yield
        return
    with Path(f"{database}-wal").open("ab", buffering=0) as log:
        with _among_threads(), _among_workers(log):
            yield
        _sync(log.fileno())  # What FULL adds to NORMAL, but the next writer is already at work.


@contextmanager
def _among_threads() -> Iterator[None]:
    if not _writing.acquire(timeout=WAIT_SECONDS):
        raise PoolTimeoutError("Too many writers are waiting.")
    try:
        yield
    finally:
        _writing.release()


@contextmanager
def _among_workers(log: BinaryIO) -> Iterator[None]:
    """The system wakes the next worker at once, where filelock would poll."""
    if sys.platform == "win32":
        yield
    else:
        import fcntl

        fcntl.flock(log, fcntl.LOCK_EX)
        try:
            yield
        finally:
            fcntl.flock(log, fcntl.LOCK_UN)
