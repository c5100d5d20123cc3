"""What runs inside a pool process. It imports nothing of Flask, so it starts quickly."""

import os
import signal
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from game.solver.budget import Budget

T = TypeVar("T")
_STARTED_AT = time.time()


class TooLate(Exception):
    """A task spent over half of its time in the queue, so too little is left for a good answer."""


def begin(server_id: int) -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    # A signal to the whole group mustn't cut short a request that the server is finishing.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    threading.Thread(target=_exit_with_server, args=[server_id], daemon=True).start()


def run(task: Callable[[Budget], T], asked_at: float, seconds: float) -> T:
    asked_at = max(asked_at, _STARTED_AT)  # This process's own start-up doesn't count.
    if time.time() > asked_at + seconds / 2:
        raise TooLate
    return task(Budget(time.time, asked_at + seconds))


def _exit_with_server(server_id: int) -> None:
    while os.name == "nt" or os.getppid() == server_id:
        time.sleep(1)
    os._exit(0)
