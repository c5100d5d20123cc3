"""Rate limits, by player and by address.

An address may hold a class of 30 fast players, so its limits are far above a player's. They are
what holds back a sender who drops its cookie.
"""

import math
import threading
from collections import Counter
from ipaddress import AddressValueError, IPv6Address
from typing import NamedTuple

from flask import Flask, current_app, request
from limits.errors import ConfigurationError, StorageError
from limits.storage import Storage, storage_from_string
from werkzeug.exceptions import TooManyRequests

from web.core.clock import now
from web.core.config import StartupError
from web.core.http.identity import player_id

WINDOW_SECONDS = 10


class Allowance(NamedTuple):
    what: str
    by_player: int
    by_address: int


OTHER = Allowance("requests", 500, 6000)
STARTS = Allowance("new games", 100, 1500)
SOLVING = Allowance("hints and reviews", 100, 3000)
BY_ENDPOINT = {
    "asset": None,
    "health.check": None,
    "pages.start": STARTS,
    "daily.start": STARTS,
    "hints.ask": SOLVING,
    "replay.review": SOLVING,
    "replay.verdict": SOLVING,
}


class _Memory:
    """Replaces the library's store, whose thread for each request cost a sixth of a move."""

    def __init__(self) -> None:
        self._counts, self._window, self._lock = Counter[str](), 0, threading.Lock()

    def incr(self, key: str, expiry: int) -> int:
        with self._lock:
            if self._window != (window := now() // (expiry * 1000)):
                self._counts, self._window = Counter(), window
            self._counts[key] += 1
            return self._counts[key]


def init_app(app: Flask) -> None:
    if not app.config["RATELIMIT_ENABLED"]:
        return
    store = _store(app.config["RATELIMIT_STORAGE_URI"])

    @app.before_request
    def count_request() -> None:
        if allowance := BY_ENDPOINT.get(request.endpoint or "", OTHER):
            try:
                # The player first, so that one who is refused uses up nothing of the class's.
                _count(store, allowance.what, allowance.by_player, "player", player_id())
                _count(store, allowance.what, allowance.by_address, "address", _address())
            except StorageError as error:
                current_app.logger.warning("Rates go uncounted: %s", error.storage_error)


def _store(uri: str) -> Storage | _Memory:
    if uri == "memory://":
        return _Memory()
    try:
        store = storage_from_string(uri, wrap_exceptions=True)
    except ConfigurationError as error:
        raise StartupError(f"RATELIMIT_STORAGE_URI must name a usable store: {error}") from None
    if not isinstance(store, Storage):
        raise StartupError("RATELIMIT_STORAGE_URI must name a store that isn't asynchronous.")
    return store


def _count(store: Storage | _Memory, what: str, most: int, sender: str, key: str) -> None:
    window, ms = divmod(now(), WINDOW_SECONDS * 1000)
    if store.incr(f"{what.replace(' ', '-')}/{key}/{window}", WINDOW_SECONDS) > most:
        wait = math.ceil(WINDOW_SECONDS - ms / 1000)
        raise TooManyRequests(
            f"Too many {what}: each {sender} may ask for {most} in {WINDOW_SECONDS} seconds. "
            f"Try again in {wait} s.",
            retry_after=wait,
        )


def _address() -> str:
    """With IPv6, a subscriber has all addresses that share their first 64 bits."""
    text = request.remote_addr or ""
    if ":" not in text:
        return text
    try:
        address = IPv6Address(text)
    except AddressValueError:
        return text.rpartition(":")[0]  # Some proxies add the client's port.
    return str(address.ipv4_mapped or int(address) >> 64)
