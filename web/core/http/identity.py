"""Each browser is a player. Its cookie is a random token, of which only a hash is stored."""

import hashlib
import hmac
import re
import secrets
from datetime import timedelta
from typing import NamedTuple

from flask import Flask, Response, g, request

COOKIE = "player"
LIFETIME = timedelta(days=365)
_TOKEN = re.compile(r"[0-9a-f]{64}")


class _Sender(NamedTuple):
    token: str
    id: str


def init_app(app: Flask) -> None:
    app.after_request(_renew_cookie)


def player_id() -> str:
    """The sender's id. Asking for it gives a cookie to a sender who has none."""
    return _sender().id


def sent_cookie() -> bool:
    return COOKIE in request.cookies


def private_id(purpose: str) -> str:
    """An id that is always the same for this player and purpose, and that no one else can guess."""
    return hmac.new(_sender().token.encode(), purpose.encode(), "sha256").hexdigest()[:24]


def start_afresh() -> None:
    """Make the sender a new player, with a new cookie."""
    g.sender = _sender_with(secrets.token_hex(32))


def _sender_with(token: str) -> _Sender:
    return _Sender(token, hashlib.sha256(token.encode()).hexdigest()[:32])


def _sender() -> _Sender:
    sender: _Sender | None = g.get("sender")
    if sender is None:
        sent = request.cookies.get(COOKIE, "")
        token = sent if _TOKEN.fullmatch(sent) else secrets.token_hex(32)
        sender = g.sender = _sender_with(token)
    return sender


def _renew_cookie(response: Response) -> Response:
    """The year runs from the last page or new game. Static files carry no one's cookie."""
    sent = request.cookies.get(COOKIE)
    is_visit = request.endpoint != "moves.play" and response.mimetype == "text/html"
    if (sent and is_visit) or ("sender" in g and g.sender.token != sent):
        response.set_cookie(
            COOKIE,
            _sender().token,
            LIFETIME,
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
    g.pop("sender", None)  # An app context can outlive its request.
    return response
