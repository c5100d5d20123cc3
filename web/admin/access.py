"""Who the operator is.

The cookie is its own expiry, signed under the token. So every instance can check it, nothing is
stored, and a new token ends all earlier cookies.
"""

import hmac
import re

from flask import current_app, request
from werkzeug import Response

from web.core.clock import now

COOKIE = "operator"
PATH = "/admin"
LIFETIME_SECONDS = 12 * 3600
_SIGNED = re.compile(r"([0-9]{1,15})\.([0-9a-f]{64})")


def is_token(text: str) -> bool:
    """Digests are compared, so that the time doesn't even tell the token's length."""
    return hmac.compare_digest(_key(text.strip()), _key(current_app.config["ADMIN_TOKEN"]))


def is_operator() -> bool:
    sent = _SIGNED.fullmatch(request.cookies.get(COOKIE, ""))
    if not (sent and current_app.config["ADMIN_TOKEN"]):
        return False
    expiry, signature = sent.groups()
    return hmac.compare_digest(signature, _signature(expiry)) and now() < int(expiry)


def give_cookie(response: Response) -> Response:
    expiry = str(now() + LIFETIME_SECONDS * 1000)
    return _with_cookie(response, f"{expiry}.{_signature(expiry)}", LIFETIME_SECONDS)


def take_cookie(response: Response) -> Response:
    return _with_cookie(response, "", 0)


def _with_cookie(response: Response, value: str, seconds: int) -> Response:
    response.set_cookie(
        COOKIE,
        value,
        seconds,
        path=request.script_root + PATH,
        secure=request.is_secure,
        httponly=True,
        samesite="Strict",
    )
    return response


def _signature(expiry: str) -> str:
    return hmac.digest(_key(current_app.config["ADMIN_TOKEN"]), expiry.encode(), "sha256").hex()


def _key(token: str) -> bytes:
    return hmac.digest(token.encode(errors="surrogatepass"), b"operator's cookie", "sha256")
