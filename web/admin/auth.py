"""Signs the operator in and out.

The cookie holds its expiry time, signed with ADMIN_TOKEN. Any instance can therefore check it
without a stored session, and changing the token signs everyone out. Only sign-outs are stored.
"""

import hmac
import re
import secrets
from typing import Any

from flask import current_app, request
from werkzeug import Response

from models import RevokedSignIn, db
from web.clock import now
from web.database.transactions import insert_if_new, transaction

COOKIE = "operator"
PATH = "/admin"
LIFETIME_SECONDS = 12 * 3600
_SIGNED = re.compile(r"([0-9]{1,15})\.([0-9a-f]{64})")


def is_admin_token(text: str) -> bool:
    """Compare digests of equal length, so that the time taken reveals nothing about the token."""
    token = current_app.config["ADMIN_TOKEN"]
    return hmac.compare_digest(_derive_key(text.strip()), _derive_key(token))


def is_operator() -> bool:
    expiry = read_cookie_expiry()
    return expiry is not None and db.session.get(RevokedSignIn, expiry) is None


def read_cookie_expiry() -> int | None:
    """Return the cookie's expiry, if we signed it and it has not passed."""
    sent = _SIGNED.fullmatch(request.cookies.get(COOKIE, ""))
    if not (sent and current_app.config["ADMIN_TOKEN"]):
        return None
    expiry, signature = sent.groups()
    is_valid = hmac.compare_digest(signature, _sign(expiry)) and now() < int(expiry)
    return int(expiry) if is_valid else None


def end_sign_in(response: Response) -> Response:
    """Delete the request's cookie, and refuse every copy of it from now on."""
    if expiry := read_cookie_expiry():
        with transaction():
            insert_if_new(RevokedSignIn, expires_at=expiry)
    response.delete_cookie(COOKIE, **_cookie_options())
    return response


def start_sign_in(response: Response) -> Response:
    # The expiry also identifies the sign-in, so a random offset keeps simultaneous ones apart.
    expiry = str(now() + LIFETIME_SECONDS * 1000 - secrets.randbelow(60_000))
    cookie = f"{expiry}.{_sign(expiry)}"
    response.set_cookie(COOKIE, cookie, LIFETIME_SECONDS, **_cookie_options())
    return response


def _cookie_options() -> dict[str, Any]:
    path = request.script_root + PATH
    return {"path": path, "secure": request.is_secure, "httponly": True, "samesite": "Strict"}


def _sign(expiry: str) -> str:
    key = _derive_key(current_app.config["ADMIN_TOKEN"])
    return hmac.digest(key, expiry.encode(), "sha256").hex()


def _derive_key(token: str) -> bytes:
    return hmac.digest(token.encode(errors="surrogatepass"), b"operator's cookie", "sha256")
