"""A queue for SQLite's one write lock, which sets how many moves a second it can take.

SQLite's own writers sleep ever longer while they wait, some for a second. And with
`synchronous=FULL` each holds the lock while the disk works, which is over half of its turn.
"""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import BinaryIO

from sqlalchemy import URL
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.pool import ManagesConnection

from web.core.db import wait_limit

COMMAND_WAIT_SECONDS = 60
"""For a program that holds the write lock without having queued."""

_writing = threading.Lock()
_sync = getattr(os, "fdatasync", os.fsync)


@contextmanager
def turn_to_write(database: str | None) -> Iterator[None]:
    """Run the block while no one else writes, and return once its commit is on the disk.

    The caller has a connection open, so the write-ahead log stays the same file. SQLite takes no
    lock on that file, so closing it here releases none.
    """
    if not database:  # It is in memory.
        with wait_limit.holding(_writing):
            yield
        return
    try:
        log = _log_of(database).open("ab", buffering=0)
    except OSError as error:
        raise OperationalError(None, None, error) from error
    with log:
        with wait_limit.holding(_writing), _among_workers(log):
            yield
        try:
            _sync(log.fileno())  # What FULL adds to NORMAL, but the next writer is already at work.
        except OSError as error:
            raise OperationalError(None, None, error) from error


@cache
def _log_of(database: str) -> Path:
    return Path(f"{database}-wal")


def limit_wait(url: URL, pooled: ManagesConnection) -> None:
    """Let SQLite wait for its own locks as long as the URL says, or the request has left."""
    most = float(str(url.query.get("timeout", COMMAND_WAIT_SECONDS)))
    ms = int(min(most, wait_limit.seconds_left() or most) * 1000)
    if pooled.info.get("busy_timeout") != ms and pooled.dbapi_connection:
        pooled.dbapi_connection.cursor().execute(f"PRAGMA busy_timeout = {ms}")
        pooled.info["busy_timeout"] = ms


@contextmanager
def _among_workers(log: BinaryIO) -> Iterator[None]:
    if sys.platform == "win32":
        yield
    else:
        import fcntl

        with wait_limit.Wait() as seconds:
            since = time.monotonic()
            while True:
                try:
                    # flock has no time-out, so a request asks again and again.
                    fcntl.flock(log, fcntl.LOCK_EX | (fcntl.LOCK_NB if seconds else 0))
                    break
                except BlockingIOError:
                    waited = time.monotonic() - since
                    if seconds and waited > seconds:
                        raise PoolTimeoutError("Another process holds the write lock.") from None
                    time.sleep(0.0002 if waited < wait_limit.BRIEF_SECONDS else 0.005)
        try:
            yield
        finally:
            fcntl.flock(log, fcntl.LOCK_UN)
