"""Threads for requests: a few while all are quick, and more while some wait.

Threads that run at once only compete for Python's lock, so a move costs least with few of them.
But a request that waits, for the solver or a locked row, mustn't hold up the others.
"""

import ctypes
import logging
import platform
import threading
import time
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from typing import TypeAlias

FEW = 3
MOST = 20
SLOW_SECONDS = 0.04
"""A job that has run this long no longer counts toward the few."""
QUEUE_SECONDS = 0.9
"""With the 3 s that a request may then wait for the database, this stays under 4."""
_M_ARENA_MAX = -8  # From malloc.h.

Job: TypeAlias = Callable[[bool], None]
"""It is told whether it is late. Then it must only refuse its request, and wait for nothing."""
_Inbox: TypeAlias = SimpleQueue[Job]


class RequestThreads:
    def __init__(self) -> None:
        _share_one_heap()
        self._lock = threading.Lock()
        self._queue = deque[tuple[float, Job]]()
        self._has_queue = threading.Event()
        self._busy_since: dict[_Inbox, float] = {}
        self._idle: list[_Inbox] = []
        threading.Thread(target=self._watch_queue, name="queue", daemon=True).start()

    def submit(self, job: Job) -> None:
        with self._lock:
            self._queue.append((time.monotonic(), job))
            self._hand_out()
            if self._queue:
                self._has_queue.set()

    def _hand_out(self) -> None:
        now = time.monotonic()
        while self._queue and self._has_room(now):
            inbox = self._idle.pop() if self._idle else self._new_thread()
            self._busy_since[inbox] = now
            inbox.put(self._queue.popleft()[1])

    def _has_room(self, now: float) -> bool:
        quick = sum(now - since < SLOW_SECONDS for since in self._busy_since.values())
        return quick < FEW and len(self._busy_since) < MOST

    def _new_thread(self) -> _Inbox:
        inbox: _Inbox = SimpleQueue()
        threading.Thread(target=self._work, args=[inbox], name="request", daemon=True).start()
        return inbox

    def _work(self, inbox: _Inbox) -> None:
        while True:
            _run(inbox.get(), is_late=False)
            with self._lock:
                del self._busy_since[inbox]
                self._idle.append(inbox)
                self._hand_out()

    def _watch_queue(self) -> None:
        """Jobs turn slow, or late, by time alone."""
        while self._has_queue.wait():
            time.sleep(SLOW_SECONDS / 4)
            late = []
            with self._lock:
                while self._queue and time.monotonic() - self._queue[0][0] > QUEUE_SECONDS:
                    late.append(self._queue.popleft()[1])
                self._hand_out()
                if not self._queue:
                    self._has_queue.clear()
            while late:
                _run(late.pop(0), is_late=True)


def _share_one_heap() -> None:
    """glibc gives threads heaps of their own, and each stays as large as its largest request."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _run(job: Job, *, is_late: bool) -> None:
    try:
        job(is_late)
    except BaseException:
        logging.getLogger(__name__).exception("A request failed outside the app.")
