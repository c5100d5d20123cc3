"""Tells htmx's requests, which get fragments, from other requests, which get whole pages."""

from flask import redirect, render_template, request
from werkzeug import Response


def is_htmx() -> bool:
    return request.headers.get("HX-Request") == "true"


def page_or_fragment(page: str, fragment: str, /, **context: object) -> str:
    return render_template(fragment if is_htmx() else page, **context)


def fragment_or_redirect(url: str, fragment: str, /, **context: object) -> str | Response:
    """Render `fragment` for htmx, and redirect any other request to the page at `url`."""
    return render_template(fragment, **context) if is_htmx() else see_other(url)


def see_other(url: str) -> Response:
    return redirect(url, 303)
