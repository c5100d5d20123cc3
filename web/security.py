"""Reads trusted proxies' headers, refuses posts from other sites, and adds security headers."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, abort, request
from werkzeug.exceptions import BadHost
from werkzeug.middleware.proxy_fix import ProxyFix

from web.full_url import full_url
from web.i18n import _

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_HOST = re.compile(r"([\w.-]{0,253}|\[[\da-f:.]+\])(:\d{1,5})?", re.ASCII | re.IGNORECASE)


def init_app(app: Flask) -> None:
    # This is how Flask's documentation adds middleware.
    app.wsgi_app = _behind_proxies(app.wsgi_app, app.config["TRUSTED_PROXIES"])  # type: ignore[assignment]
    app.before_request(_refuse_malformed_host)
    app.before_request(_refuse_cross_site_posts)
    app.after_request(_add_headers)


def _behind_proxies(app: WSGIApplication, proxies: int) -> WSGIApplication:
    if proxies:
        app = ProxyFix(app, x_for=proxies, x_proto=0, x_host=proxies)
    if proxies > 1:  # Each proxy adds to X-Forwarded-For, but X-Forwarded-Host often has one value.
        app = ProxyFix(app, x_for=0, x_proto=0, x_host=1)

    def believe_https(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Trust any header that claims https. A false claim only breaks that client's cookie."""
        claims = environ.get("HTTP_X_FORWARDED_PROTO", ""), environ.get("HTTP_FORWARDED", "")
        if re.search(r'(^|,|proto=)[ "]*https\b', ",".join(claims), re.IGNORECASE):
            environ["wsgi.url_scheme"] = "https"
        return app(environ, start_response)

    return believe_https


def _refuse_malformed_host() -> None:
    is_unusable = isinstance(request.routing_exception, BadHost)
    if is_unusable or not _HOST.fullmatch(request.headers.get("Host", "")):
        raise BadHost("The request's Host header is not a host name.")


def _refuse_cross_site_posts() -> None:
    """Prevent CSRF by the browser's own headers. A token could expire in the middle of a game."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    if site := request.headers.get("Sec-Fetch-Site"):
        is_ours = site in ("same-origin", "none")
    else:
        is_ours = request.origin is None or request.origin.lower() == full_url("").lower()
    if not is_ours:
        abort(
            403, _("This request came from another site. Only this site's own pages may post here.")
        )


def _add_headers(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response
