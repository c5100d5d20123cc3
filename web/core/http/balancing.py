"""Sharing cores and connections evenly between gunicorn's workers.

A player stays on one kept-alive connection, so a worker that accepts more than its share is busier
than the others for as long as they play.
"""

import mmap
import os
from contextlib import suppress
from itertools import count
from typing import Any

from web.core.http.server_settings import MOST_WORKERS

_connections = memoryview(mmap.mmap(-1, 4 * MOST_WORKERS)).cast("i")
"""Each worker's open connections, by its seat. Forked processes share this memory."""


def free_seat(workers: list[Any]) -> int:
    """The lowest number that no living worker has."""
    taken = {getattr(worker, "seat", None) for worker in workers}
    return next(seat for seat in count() if seat not in taken) % MOST_WORKERS


def keep_to_one_core(seat: int, workers: int) -> None:
    """Threads that hand Python's lock from core to core made a move cost about a third more.

    With cores to spare nothing is fixed, since other programs may be using any one of them.
    """
    if hasattr(os, "sched_getaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        if workers % len(cores) == 0:
            with suppress(OSError):
                os.sched_setaffinity(0, {cores[seat % len(cores)]})


def switch_less() -> None:
    """A thread that wakes then waits its turn, which saves a third of the switches in a move."""
    if hasattr(os, "SCHED_BATCH"):
        with suppress(OSError):  # Some sandboxes forbid it.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def note_connections(seat: int, connections: int) -> None:
    _connections[seat] = connections


def has_more_than_its_share(seat: int, workers: int) -> bool:
    return _connections[seat] > min(_connections[:workers]) + 1
