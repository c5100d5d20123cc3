"""Telling htmx's requests, which get fragments, from the others, which get pages."""

from flask import Response, make_response, render_template, request
from werkzeug import wrappers
from werkzeug.utils import redirect


def is_htmx() -> bool:
    return request.headers.get("HX-Request") == "true"


def page_or_fragment(page: str, fragment: str, /, **context: object) -> str:
    return render_template(fragment if is_htmx() else page, **context)


def with_address(fragment: str, url: str) -> Response:
    """A fragment that puts `url` in the address bar."""
    response = make_response(fragment)
    response.headers["HX-Push-Url"] = url
    return response


def see_other(url: str) -> wrappers.Response:
    return redirect(url, 303)
