"""Each browser is a player. Its cookie is a random token, of which only a hash is stored."""

import hashlib
import hmac
import re
import secrets
from datetime import timedelta

from flask import Flask, Response, g, request

COOKIE = "player"
LIFETIME = timedelta(days=365)
_TOKEN = re.compile(r"[0-9a-f]{64}")


def init_app(app: Flask) -> None:
    app.after_request(_renew_cookie)


def player_id() -> str:
    """The sender's id. Asking for it gives a cookie to a sender who has none."""
    return hashlib.sha256(_token().encode()).hexdigest()[:32]


def private_id(purpose: str) -> str:
    """An id that is always the same for this player and purpose, and that no one else can guess."""
    return hmac.new(_token().encode(), purpose.encode(), "sha256").hexdigest()[:24]


def _token() -> str:
    if "token" not in g:
        sent = request.cookies.get(COOKIE, "")
        g.token = sent if _TOKEN.fullmatch(sent) else secrets.token_hex(32)
    return str(g.token)


def _renew_cookie(response: Response) -> Response:
    """The year runs from the last visit. Static files are shared, and carry no one's cookie."""
    if "token" in g or (response.mimetype == "text/html" and COOKIE in request.cookies):
        response.set_cookie(
            COOKIE, _token(), LIFETIME, secure=request.is_secure, httponly=True, samesite="Lax"
        )
        del g.token  # An app context can outlive its request.
    return response
