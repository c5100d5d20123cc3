"""Who sent a request.

Each browser is a device. Its cookie is a random token, of which only a hash is stored. A device is
a player of its own, with the same id, until `devices` says that it is another's.
"""

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass
from datetime import timedelta

from flask import Flask, Response, current_app, g, request
from flask.typing import ResponseReturnValue
from sqlalchemy import bindparam, select
from werkzeug.exceptions import HTTPException

from models import Device, db

COOKIE = "player"
LIFETIME = timedelta(days=365)
_TOKEN = re.compile(r"[0-9a-f]{64}")

_LINK = select(Device.player_id, Device.is_signed_out).where(Device.id == bindparam("id"))


class PlayerChanged(Exception):
    """The sender's device changed hands during the request, which is then begun again."""


@dataclass
class _Browser:
    token: str
    device: str
    player: str | None = None


def init_app(app: Flask) -> None:
    app.after_request(_renew_cookie)
    app.register_error_handler(PlayerChanged, _retry_request)


def device_id() -> str:
    """The id of the sender's browser. Asking for it gives a cookie to a sender who has none."""
    return _browser().device


def player_id() -> str:
    """The sender's id. A device that has been signed out gets a new cookie, and is a new player."""
    browser = _browser()
    if browser.player is None:
        link = db.session.connection().execute(_LINK, {"id": browser.device}).first()
        if link and link.is_signed_out:
            start_new_player()
            return device_id()
        browser.player = link.player_id if link else browser.device
    return browser.player


def clear_cached_player() -> None:
    """Have the sender's player looked up again, because a merge may have changed it."""
    _browser().player = None


def check_player_unchanged() -> None:
    """For a transaction that has its player's lock, and may have waited for a merge to get it."""
    before = player_id()
    clear_cached_player()
    if player_id() != before:
        raise PlayerChanged


def has_cookie() -> bool:
    return COOKIE in request.cookies


def derive_id(purpose: str) -> str:
    """An id that is always the same for this device and purpose, and that no one else can guess."""
    return hmac.new(_browser().token.encode(), purpose.encode(), "sha256").hexdigest()[:24]


def start_new_player() -> None:
    """Make the sender a new player, with a new cookie."""
    g.browser = _browser_with(secrets.token_hex(32))
    g.browser.player = g.browser.device


def _browser_with(token: str) -> _Browser:
    return _Browser(token, hashlib.sha256(token.encode()).hexdigest()[:32])


def _browser() -> _Browser:
    if "browser" not in g:
        if _TOKEN.fullmatch(sent := request.cookies.get(COOKIE, "")):
            g.browser = _browser_with(sent)
        else:
            start_new_player()
    browser: _Browser = g.browser
    return browser


def _retry_request(_change: PlayerChanged) -> ResponseReturnValue | HTTPException:
    """Its transaction has been rolled back."""
    try:
        return current_app.dispatch_request()
    except Exception as error:  # Flask would make a 500 of any that an error handler raises.
        return current_app.handle_user_exception(error)


def _renew_cookie(response: Response) -> Response:
    """The year runs from the last page or new game. Static files carry no one's cookie."""
    sent = request.cookies.get(COOKIE)
    is_visit = request.endpoint != "play.move" and response.mimetype == "text/html"
    if (sent and is_visit) or ("browser" in g and g.browser.token != sent):
        response.set_cookie(
            COOKIE,
            _browser().token,
            LIFETIME,
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
    g.pop("browser", None)  # An app context can outlive its request.
    return response
