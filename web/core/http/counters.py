"""Where the rate limits keep their counts."""

import mmap
import struct
import threading
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol

from flask import current_app
from limits.errors import ConfigurationError, StorageError
from limits.storage import Storage, storage_from_string

from web.core.config import StartupError

WINDOW_SECONDS = 10
PATIENCE_SECONDS = 0.25


class Counts(Protocol):
    def add(self, key: str, window: int, amount: int) -> int:
        """The key's sum in this window, with the amount."""


class InWorker:
    """Replaces the library's store, whose thread for each request cost a sixth of a move."""

    def __init__(self) -> None:
        self._counts, self._window, self._lock = Counter[str](), 0, threading.Lock()

    def add(self, key: str, window: int, amount: int) -> int:
        with self._lock:
            if self._window != window:
                self._counts, self._window = Counter(), window
            self._counts[key] += amount
            return self._counts[key]


class AcrossWorkers:
    """A hash table in memory that all processes forked from this one share.

    No lock spans them, since a killed worker could leave it held. Two workers that add to one key
    at the same instant can therefore miss an amount.
    """

    _SLOT, _SLOTS, _TRIES = struct.Struct("qqq"), 2**15, 8

    def __init__(self) -> None:
        self._table = mmap.mmap(-1, self._SLOT.size * self._SLOTS)
        self._lock, self._overflow = threading.Lock(), InWorker()

    def add(self, key: str, window: int, amount: int) -> int:
        tag = hash(key)
        with self._lock:
            for slot in range(tag, tag + self._TRIES):
                at = slot % self._SLOTS * self._SLOT.size
                its_window, its_tag, count = self._SLOT.unpack_from(self._table, at)
                if its_window != window or its_tag == tag:
                    total: int = amount + (count if its_window == window else 0)
                    self._table[at : at + self._SLOT.size] = self._SLOT.pack(window, tag, total)
                    return total
        return self._overflow.add(key, window, amount)


class InStore:
    """A store such as Redis. If it fails or hangs, memory counts for the rest of the window.

    It is asked from another thread, since a client's timeouts don't cover its retries or DNS.
    """

    def __init__(self, store: Storage, fallback: Counts, seconds: int = WINDOW_SECONDS) -> None:
        self._store, self._fallback, self._seconds = store, fallback, seconds
        self._threads = ThreadPoolExecutor(8, "rate-limits")
        self._failed_in: int | None = None
        self._late: Future[int] | None = None

    def add(self, key: str, window: int, amount: int) -> int:
        if self._failed_in != window and (self._late is None or self._late.done()):
            answer = self._threads.submit(self._store.incr, key, self._seconds, amount=amount)
            try:
                return answer.result(PATIENCE_SECONDS)
            except (StorageError, TimeoutError) as error:
                answer.cancel()
                self._failed_in, self._late = window, answer
                cause = getattr(error, "storage_error", "it gave no answer in time")
                current_app.logger.warning("Rates are counted without their store: %s", cause)
        return self._fallback.add(key, window, amount)


def open_store(uri: str) -> Storage:
    # So that a connection that is dead for good is given up, and another is tried.
    is_redis = uri.startswith(("redis", "valkey"))
    options = {"socket_timeout": 2.0, "socket_connect_timeout": 2.0} if is_redis else {}
    try:
        store = storage_from_string(uri, wrap_exceptions=True, **options)
    except (ConfigurationError, ValueError) as error:
        raise StartupError(f"RATELIMIT_STORAGE_URI must name a usable store: {error}") from None
    if not isinstance(store, Storage):
        raise StartupError("RATELIMIT_STORAGE_URI must name a store that isn't asynchronous.")
    return store
