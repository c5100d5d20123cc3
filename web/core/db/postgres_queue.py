"""Keeping requests that wait for a locked row from using up a worker's few connections."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from weakref import WeakValueDictionary

from flask import has_request_context, request
from sqlalchemy import QueuePool
from sqlalchemy.pool import ConnectionPoolEntry

from web.core.db import wait_limit

CONNECTIONS = 3
"""For each worker. More would only compete for the interpreter lock."""

lock_seconds: ContextVar[float | None] = ContextVar("lock_seconds", default=None)
"""How long the write that is under way may wait for a row."""

_lines: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_finding_line = threading.Lock()
_long_waits = threading.Semaphore(CONNECTIONS - 1)


class BoundedPool(QueuePool):
    """Waits for a connection no longer than the request has left."""

    @property
    def _timeout(self) -> float:
        return wait_limit.seconds_left() or self._outside_requests

    @_timeout.setter
    def _timeout(self, seconds: float) -> None:
        self._outside_requests = seconds

    def _do_get(self) -> ConnectionPoolEntry:
        with wait_limit.Wait():
            return super()._do_get()


@contextmanager
def turn_to_write() -> Iterator[None]:
    """Writes that want the same row line up here, before they take a connection.

    However many rows are held, the write that takes the last connection waits only briefly.
    """
    if not has_request_context():
        yield
        return
    with wait_limit.holding(_line()):
        may_wait = _long_waits.acquire(blocking=False)
        token = lock_seconds.set(wait_limit.WAIT_SECONDS if may_wait else wait_limit.BRIEF_SECONDS)
        try:
            yield
        finally:
            lock_seconds.reset(token)
            if may_wait:
                _long_waits.release()


def _line() -> threading.Lock:
    """One for each game, and one for each browser's other writes."""
    key = (request.view_args or {}).get("game_id") or request.headers.get("Cookie")
    if not key:
        return threading.Lock()
    with _finding_line:
        return _lines.setdefault(key, threading.Lock())
