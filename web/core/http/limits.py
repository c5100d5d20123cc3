"""Rate limits, by player and by address.

An address may hold a class of 30 fast players, so its limits are far above a player's. They are
what holds back a sender who drops its cookie. Each of a player's devices is counted for itself,
which needs no database.
"""

import math
import zlib
from functools import lru_cache
from ipaddress import AddressValueError, IPv6Address
from typing import NamedTuple

from flask import Flask, current_app, request
from werkzeug.exceptions import TooManyRequests

from game.messages import Message, Series, msg, translatable
from web.core.clock import now
from web.core.http import counters
from web.core.http.identity import device_id
from web.core.render.languages import say

WINDOW_SECONDS = counters.WINDOW_SECONDS
SIGN_IN_SECONDS = 60
WRONG_TOKENS, WRONG_TOKENS_EACH = 100, 5
WRONG_DEVICE_CODES, WRONG_DEVICE_CODES_EACH = 100, 10
"""For an address, which may hold a class, and for one browser."""
WRONG_RACE_CODES, WRONG_RACE_CODES_EACH = 250, 10
"""An address gets over four typos for each member of a full race."""


class Allowance(NamedTuple):
    what: str
    by_player: int
    by_address: int


OTHER = Allowance("requests", 500, 6000)
STARTS = Allowance("new games", 100, 1500)
SOLVING = Allowance("hints and reviews", 100, 3000)
_TOO_MANY = {
    ("requests", "player"): translatable(
        "Too many requests: each player may ask for %(most)s in %(seconds)s seconds."
    ),
    ("requests", "address"): translatable(
        "Too many requests: each address may ask for %(most)s in %(seconds)s seconds."
    ),
    ("new games", "player"): translatable(
        "Too many new games: each player may ask for %(most)s in %(seconds)s seconds."
    ),
    ("new games", "address"): translatable(
        "Too many new games: each address may ask for %(most)s in %(seconds)s seconds."
    ),
    ("hints and reviews", "player"): translatable(
        "Too many hints and reviews: each player may ask for %(most)s in %(seconds)s seconds."
    ),
    ("hints and reviews", "address"): translatable(
        "Too many hints and reviews: each address may ask for %(most)s in %(seconds)s seconds."
    ),
}
BY_ENDPOINT = {
    "asset": None,
    "site.health": None,
    "play.start": STARTS,
    "daily.start": STARTS,
    "races.create": STARTS,
    "races.start": STARTS,
    "races.play": STARTS,
    "play.retry": STARTS,
    "files.upload": STARTS,
    "play.hint": SOLVING,
    "learn.puzzles.start": SOLVING,
    "learn.puzzles.answer": SOLVING,
    "learn.puzzles.solution": SOLVING,
    "replay.review": SOLVING,
    "replay.verdict": SOLVING,
}


def init_app(app: Flask) -> None:
    if not app.config["RATELIMIT_ENABLED"]:
        return
    requests: counters.Counts = counters.InWorker()
    costs: counters.Counts = counters.AcrossWorkers()
    # Tables of their own, since a table holds the counts of one window.
    sign_ins: counters.Counts = counters.AcrossWorkers()
    race_codes: counters.Counts = counters.AcrossWorkers()
    if (uri := app.config["RATELIMIT_STORAGE_URI"]) != "memory://":
        store = counters.open_store(uri)
        requests = costs = counters.InStore(store, fallback=costs)
        sign_ins = counters.InStore(store, fallback=sign_ins, seconds=SIGN_IN_SECONDS)
        race_codes = counters.InStore(store, fallback=race_codes, seconds=SIGN_IN_SECONDS)
    app.extensions.update(costs=costs, sign_ins=sign_ins, race_codes=race_codes)

    @app.before_request
    def count_request() -> None:
        if allowance := BY_ENDPOINT.get(request.endpoint or "", OTHER):
            _count(requests, allowance, 1)


def count_sign_in(*, is_wrong: bool) -> None:
    why = msg("Too many wrong tokens have been tried.")
    for sender, most in (device_id(), WRONG_TOKENS_EACH), (_address(), WRONG_TOKENS):
        _count_try(f"sign-ins/{sender}", most, why, is_wrong=is_wrong)


def count_device_code(*, is_wrong: bool) -> None:
    why = msg("Too many wrong codes have been tried.")
    for sender, most in (device_id(), WRONG_DEVICE_CODES_EACH), (_address(), WRONG_DEVICE_CODES):
        _count_try(f"device-codes/{sender}", most, why, is_wrong=is_wrong)


def _count_try(key: str, most_wrong: int, why: Message, *, is_wrong: bool) -> None:
    """After a few wrong tries a sender is refused, even with a right one."""
    if not (counts := current_app.extensions.get("sign_ins")):
        return
    window, ms = divmod(now(), SIGN_IN_SECONDS * 1000)
    earlier = counts.add(f"{key}/{window}", window, int(is_wrong)) - is_wrong
    if earlier >= most_wrong:
        raise _too_many(why, wait=math.ceil(SIGN_IN_SECONDS - ms / 1000))


def count_race_code(code: str, *, is_wrong: bool) -> None:
    """After many wrong codes a sender is refused, even with a right one.

    Each code counts once, since a whole class may go on polling a race that has gone.
    """
    if not (counts := current_app.extensions.get("race_codes")):
        return
    window, ms = divmod(now(), SIGN_IN_SECONDS * 1000)
    for sender, most in (device_id(), WRONG_RACE_CODES_EACH), (_address(), WRONG_RACE_CODES):
        key = f"race-codes/{sender}/{window}"
        if counts.add(key, window, 0) >= most:
            why = msg("Too many wrong codes have been tried.")
            raise _too_many(why, wait=math.ceil(SIGN_IN_SECONDS - ms / 1000))
        if is_wrong and counts.add(f"{key}/{zlib.crc32(ascii(code).encode())}", window, 1) == 1:
            counts.add(key, window, 1)


def _too_many(why: Message, wait: int) -> TooManyRequests:
    advice = msg("Try again in %(seconds)s s.", seconds=wait)
    return TooManyRequests(say(Series([why, advice])), retry_after=wait)


def _count(counts: counters.Counts, allowance: Allowance, amount: int) -> None:
    what, by_player, by_address = allowance
    window, ms = divmod(now(), WINDOW_SECONDS * 1000)
    # The player first, so that one who is refused uses up nothing of the class's.
    senders = (
        ("player", device_id(), by_player),
        ("address", _address(), by_address),
    )
    for sender, key, most in senders:
        if counts.add(f"{what.replace(' ', '-')}/{key}/{window}", window, amount) > most:
            wait = math.ceil(WINDOW_SECONDS - ms / 1000)
            text = _TOO_MANY.get((what, sender), _TOO_MANY[OTHER.what, sender])
            why = Message(text, {"most": most, "seconds": WINDOW_SECONDS})
            raise _too_many(why, wait)


def _address() -> str:
    return _network(request.remote_addr or "")


@lru_cache(maxsize=1024)
def _network(text: str) -> str:
    """With IPv6, a subscriber has all addresses that share their first 64 bits."""
    if ":" not in text:
        return text
    try:
        address = IPv6Address(text)
    except AddressValueError:
        return text.rpartition(":")[0]  # Some proxies add the client's port.
    return str(address.ipv4_mapped or int(address) >> 64)
