"""Limits how often each browser, and each IP address, may make requests.

A class of 60 may share an address, so its limits are far higher. They stop a client that drops its
cookie. The browser is checked first, so its refused requests don't count against the whole class.
"""

import hashlib
import math
import time
from collections.abc import Callable
from ipaddress import AddressValueError, IPv6Address
from typing import Any, NamedTuple

from flask import Flask, Response, current_app, request
from flask_limiter import ApplicationLimit, Limiter, RateLimitExceeded
from limits import parse
from limits.errors import ConfigurationError
from werkzeug.exceptions import TooManyRequests

from web.config import MAX_BODY_BYTES, StartupError
from web.errors import render_error
from web.i18n import _
from web.identity import device_id


class Rates(NamedTuple):
    browser: str
    address: str


REQUESTS = Rates("500 per 10 seconds", "6000 per 10 seconds")
NEW_GAMES = Rates("200 per minute", "4000 per minute; 40000 per hour")
WRONG_GUESSES = {
    "admin token": Rates("5 per minute", "100 per minute"),
    "device code": Rates("10 per minute", "100 per minute"),
    "race code": Rates("10 per minute", "250 per minute"),
}


def _address() -> str:
    """Return the client's address. For IPv6 use the first 64 bits, which one subscriber owns."""
    text = request.remote_addr or "unknown"
    if ":" not in text:
        return text
    try:
        address = IPv6Address(text)
    except AddressValueError:
        return text.rpartition(":")[0]  # Some proxies add the client's port.
    return str(address.ipv4_mapped or int(address) >> 64)


def _cost() -> int:
    """Count a long batch of moves as several requests, because all of it is stored."""
    size = request.content_length if request.path.rstrip("/").endswith("/moves") else 0
    return 1 + min(size or 0, MAX_BODY_BYTES) // 250


limiter = Limiter(
    device_id,
    application_limits=[
        ApplicationLimit(REQUESTS.browser, device_id, cost=_cost),
        ApplicationLimit(REQUESTS.address, _address, cost=_cost),
    ],
    in_memory_fallback_enabled=True,
)
# Several apps in one process share this limiter, so each request checks its own app's setting.
limiter.request_filter(lambda: not current_app.config["RATELIMIT_ENABLED"])


def init_app(app: Flask) -> None:
    if not app.config["RATELIMIT_ENABLED"]:
        return
    if app.config["RATELIMIT_STORAGE_URI"].startswith(("redis", "valkey")):
        # With time-outs, the limiter falls back on counting in memory if Redis hangs.
        app.config["RATELIMIT_STORAGE_OPTIONS"] = {"socket_timeout": 1, "socket_connect_timeout": 1}
    try:
        limiter.init_app(app)
    except (ConfigurationError, ValueError, AssertionError) as error:
        raise StartupError(f"RATELIMIT_STORAGE_URI must name a usable store. {error}") from None
    app.register_error_handler(RateLimitExceeded, _explain_limit)


def limit_new_games(view: Callable[..., Any]) -> Callable[..., Any]:
    by_browser = limiter.shared_limit(NEW_GAMES.browser, "new games")
    by_address = limiter.shared_limit(NEW_GAMES.address, "new games", key_func=_address)
    return by_address(by_browser(view))


def limit_guesses(kind: str, guess: str, *, is_wrong: bool) -> None:
    """Count a wrong guess, and answer 429 after too many, even if this guess is right."""
    if not current_app.config["RATELIMIT_ENABLED"]:
        return
    counts = limiter.limiter
    rates = dict(zip((device_id(), _address()), map(parse, WRONG_GUESSES[kind]), strict=True))
    for sender, rate in rates.items():
        if not counts.test(rate, kind, sender):
            until = counts.get_window_stats(rate, kind, sender).reset_time
            raise _too_many(_("Too many wrong codes or tokens have been tried."), until)
    # A repeated guess counts once, because a whole class may go on polling a race that has gone.
    digest = hashlib.sha256(ascii(guess).encode()).hexdigest()
    if is_wrong and counts.hit(parse("1 per minute"), kind, _address(), digest):
        for sender, rate in rates.items():
            counts.hit(rate, kind, sender)


def _explain_limit(error: RateLimitExceeded) -> Response:
    if error.limit.key_func is _address:
        why = _("Too many requests have come from your network.")
    else:
        why = _("Too many requests have come from this browser.")
    until = limiter.current_limit.reset_at if limiter.current_limit else 0
    return render_error(_too_many(why, until))


def _too_many(why: str, until: float) -> TooManyRequests:
    wait = max(1, math.ceil(until - time.time()))
    advice = _("Try again in %(seconds)s s.", seconds=wait)
    return TooManyRequests(f"{why} {advice}", retry_after=wait)
