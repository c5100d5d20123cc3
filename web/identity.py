"""Works out which player sent a request, from its cookie.

Each browser is a device. Its cookie is a random token, of which only a hash is stored. A device is
a player of its own, with the same id, until a row in `devices` links it to another player.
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
from werkzeug.exceptions import HTTPException, NotFound

from models import Device, db

COOKIE = "player"
LIFETIME = timedelta(days=365)
_TOKEN = re.compile(r"[0-9a-f]{64}")

_LINK = select(Device.player_id, Device.is_signed_out).where(Device.id == bindparam("id"))


class PlayerChanged(Exception):
    """The device was linked to another player during the request, so the request is retried."""


class SignedOut(NotFound):
    """The game that was asked for is out of reach, because this browser has been signed out."""


@dataclass
class _Browser:
    token: str
    device: str
    player: str | None = None
    was_signed_out: bool = False


def init_app(app: Flask) -> None:
    app.after_request(_renew_cookie)
    app.register_error_handler(PlayerChanged, _retry_request)


def device_id() -> str:
    """Return the id of the requester's browser. A browser that has no cookie is given one."""
    return _browser().device


def player_id() -> str:
    """Return the requester's id. A signed-out device gets a new cookie, and is a new player."""
    browser = _browser()
    if browser.player is None:
        link = db.session.connection().execute(_LINK, {"id": browser.device}).first()
        if link and link.is_signed_out:
            start_new_player()
            _browser().was_signed_out = True
            return device_id()
        browser.player = link.player_id if link else browser.device
    return browser.player


def clear_cached_player() -> None:
    """Make `player_id` ask the database again, because a merge may have changed the answer."""
    _browser().player = None


def check_player_unchanged() -> None:
    """Raise `PlayerChanged` if the player was merged while this request waited for a lock."""
    before = player_id()
    clear_cached_player()
    if player_id() != before:
        raise PlayerChanged


def was_signed_out() -> bool:
    """Return whether `player_id` found that this request's cookie is signed out."""
    return "browser" in g and _browser().was_signed_out


def has_cookie() -> bool:
    return COOKIE in request.cookies


def derive_id(purpose: str) -> str:
    """Return an id that is the same each time for this device and purpose, and can't be guessed."""
    return hmac.new(_browser().token.encode(), purpose.encode(), "sha256").hexdigest()[:24]


def start_new_player() -> None:
    g.browser = browser = _browser_with(secrets.token_hex(32))
    browser.player = browser.device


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
    """Run the view again. The first attempt's transaction has been rolled back."""
    try:
        return current_app.dispatch_request()
    except Exception as error:  # Flask would turn any error that a handler raises into a 500.
        return current_app.handle_user_exception(error)


def _renew_cookie(response: Response) -> Response:
    """Set a new cookie, or extend the old one with each HTML response other than a move's."""
    sent = request.cookies.get(COOKIE)
    is_visit = request.endpoint != "play.move" and response.mimetype == "text/html"
    is_due = (sent and is_visit) or ("browser" in g and g.browser.token != sent)
    # A signed-out cookie outlasts a 404, so that the page which follows a refused move can say why.
    if is_due and not (was_signed_out() and response.status_code == 404):
        response.set_cookie(
            COOKIE,
            _browser().token,
            LIFETIME,
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
    g.pop("browser", None)  # An app context can outlive its request, and `g` with it.
    return response
