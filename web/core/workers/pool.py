"""A small pool of low-priority processes.

A busy thread would hold Python's lock against everyone's moves. The pool is loky's, because the
standard library's runs the caller's main script again in each process.
"""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from loky import get_reusable_executor
from werkzeug.exceptions import ServiceUnavailable

from game.solver.budget import Budget
from models import db
from web.core.workers import process

PROCESSES = 2
PLACES = 6
"""Tasks that run or wait. Each holds one of the server's threads, so half of those stay free."""
IDLE_SECONDS = 600

T = TypeVar("T")
_places = threading.BoundedSemaphore(PLACES)


def run_in_pool(task: Callable[[Budget], T], seconds: float) -> T:
    """Run a task, which must pickle, with a budget that ends `seconds` from now."""
    busy = ServiceUnavailable("The server is busy thinking. Try again in a moment.", retry_after=1)
    if not _places.acquire(blocking=False):
        raise busy
    try:
        db.session.close()  # Others can use the connection meanwhile.
        pool = get_reusable_executor(
            PROCESSES, timeout=IDLE_SECONDS, initializer=process.begin, initargs=(os.getpid(),)
        )
        result: T = pool.submit(process.run, task, time.time(), seconds).result()
    except (process.TooLate, BrokenExecutor):
        raise busy from None
    finally:
        _places.release()
    return result
