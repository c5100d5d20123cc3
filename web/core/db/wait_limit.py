"""How long a request may wait for the database, all its waits together.

Commands and migrations run outside any request, and take as long as they need.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from flask import g, has_app_context
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

WAIT_SECONDS = 3
"""It is under the time that a page waits for an answer."""
BRIEF_SECONDS = 0.25
"""Anything quicker counts as work and is always allowed, so a job of many short steps finishes."""


def begin() -> None:
    g.seconds_to_wait = WAIT_SECONDS


def extend(seconds: float) -> None:
    """For a write that is known to be long, and that can't be done in steps."""
    g.seconds_to_wait += seconds


def seconds_left() -> float | None:
    """None outside a request."""
    left: float | None = g.get("seconds_to_wait") if has_app_context() else None
    return None if left is None else max(left, BRIEF_SECONDS)


class Wait:
    """Gives the seconds that its block may take, and takes those it did from the request's."""

    def __enter__(self) -> float | None:
        self._allowed, self._since = seconds_left(), time.monotonic()
        return self._allowed

    def __exit__(self, *_error: object) -> None:
        taken = time.monotonic() - self._since
        if taken > BRIEF_SECONDS and self._allowed is not None:
            g.seconds_to_wait = self._allowed - taken


@contextmanager
def holding(lock: threading.Lock) -> Iterator[None]:
    with Wait() as seconds:
        if not lock.acquire(timeout=seconds or -1):
            raise PoolTimeoutError("An earlier write has not finished.")
    try:
        yield
    finally:
        lock.release()
