"""Runs the solver in other processes, because a busy thread would slow everyone's moves."""

import multiprocessing
import queue
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar

from flask import current_app
from pebble import ProcessExpired, ProcessPool
from werkzeug.exceptions import ServiceUnavailable

from game.solver.budget import Budget
from models import db
from web import solver_tasks
from web.i18n import _

PROCESSES = 2
MAX_WAITING = 6
"""At most this many of the server's threads may wait for a process. The rest are left for moves."""
TIMEOUT_SECONDS = 3.5
"""A process that takes longer is treated as frozen. The browser waits a little longer than this."""

T = TypeVar("T")


def _new_pool() -> ProcessPool:
    """Return a pool of one process, which starts at its first task.

    Each process has its own pool, because a pool never notices one that freezes while it is idle.
    """
    spawn = multiprocessing.get_context("spawn")  # Forking is unsafe in a server with threads.
    return ProcessPool(max_workers=1, initializer=solver_tasks.lower_priority, context=spawn)


_slots = threading.BoundedSemaphore(MAX_WAITING)
# The most recently used pool is taken first, so a second process starts only if tasks overlap.
_idle_pools = queue.LifoQueue[ProcessPool]()
for _number in range(PROCESSES):
    _idle_pools.put(_new_pool())


def run_in_pool(task: Callable[[Budget], T], seconds: float) -> T:
    """Run a picklable task in a solver process, with a time budget of `seconds` from now."""
    with waiting_slot():
        return _run(task, seconds)


@contextmanager
def waiting_slot() -> Iterator[None]:
    """Let this thread wait for another process, or answer 503 if too many are waiting."""
    if not _slots.acquire(blocking=False):
        raise busy_error()
    try:
        db.session.close()  # This frees the database connection for other requests.
        yield
    finally:
        _slots.release()


def busy_error() -> ServiceUnavailable:
    return ServiceUnavailable(_("The server is busy. Try again in a moment."), retry_after=1)


def _run(task: Callable[[Budget], T], seconds: float) -> T:
    asked_at = time.monotonic()
    try:
        pool = _idle_pools.get(timeout=seconds / 2)  # The task needs at least half its time.
    except queue.Empty:
        raise busy_error() from None
    waited = time.monotonic() - asked_at
    try:
        if not pool.active:  # Its process died while it was idle.
            pool = _replace(pool)
        future = pool.submit(solver_tasks.run, None, task, seconds - waited)
        return future.result(max(TIMEOUT_SECONDS, seconds + 1) - waited)
    except (TimeoutError, ProcessExpired, BrokenProcessPool) as error:
        current_app.logger.warning("A solver process died or froze, and is replaced: %r", error)
        pool = _replace(pool)
        raise busy_error() from None
    finally:
        _idle_pools.put(pool)


def _replace(pool: ProcessPool) -> ProcessPool:
    pool.stop()  # type: ignore[no-untyped-call]
    threading.Thread(target=pool.join).start()  # It takes 3 s to end a frozen process.
    return _new_pool()
