"""Trusting proxies, the cross-site check, and the headers that every answer carries."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, abort, request
from werkzeug.middleware.proxy_fix import ProxyFix

from web.core.render.languages import _

_HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'",
    ),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Permissions-Policy", "camera=(), geolocation=(), microphone=()"),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
]


def init_app(app: Flask) -> None:
    app.wsgi_app = partial(_with_headers, app.wsgi_app)  # type: ignore[method-assign]
    app.wsgi_app = partial(_believe_https, app.wsgi_app)  # type: ignore[method-assign]
    if proxies := app.config["TRUSTED_PROXIES"]:
        fixed = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=0, x_host=proxies)
        if proxies > 1:  # Every proxy adds an address, but most pass on a single host.
            fixed = ProxyFix(fixed, x_for=0, x_proto=0, x_host=1)
        app.wsgi_app = fixed  # type: ignore[method-assign]
    app.before_request(_refuse_cross_site_posts)


def _believe_https(
    app: WSGIApplication, environ: WSGIEnvironment, start_response: StartResponse
) -> Iterable[bytes]:
    """Believe anyone's claim of https. A false one only costs its sender their own cookie."""
    claims = environ.get("HTTP_X_FORWARDED_PROTO", ""), environ.get("HTTP_FORWARDED", "")
    if re.search(r'(^|,|proto=)[ "]*https\b', ",".join(claims), re.IGNORECASE):
        environ["wsgi.url_scheme"] = "https"
    return app(environ, start_response)


def _refuse_cross_site_posts() -> None:
    """Browsers say where a request comes from, so no token is needed that could expire in play."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    if site := request.headers.get("Sec-Fetch-Site"):
        is_ours = site in ("same-origin", "none")
    elif origin := request.headers.get("Origin"):
        is_ours = origin.lower() == f"{request.scheme}://{request.host}".lower()
    else:
        is_ours = True
    if not is_ours:
        abort(
            403, _("This request came from another site. Only this site's own pages may post here.")
        )


def _with_headers(
    app: WSGIApplication, environ: WSGIEnvironment, start_response: StartResponse
) -> Iterable[bytes]:
    """Added outside Flask, which would check and copy each of them for every move."""

    def start(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
        headers = headers + _HEADERS
        if environ["wsgi.url_scheme"] == "https":
            headers.append(("Strict-Transport-Security", "max-age=31536000"))
        if "Cache-Control" not in dict(headers):
            headers.append(("Cache-Control", "no-store"))
        return start_response(status, headers, *failure)

    return app(environ, start)
