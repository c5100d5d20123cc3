"""Refusals, as a page or as a fragment for the page's notice."""

from flask import Flask, Response, make_response, request
from werkzeug.exceptions import (
    BadRequest,
    Conflict,
    HTTPException,
    MethodNotAllowed,
    NotFound,
    RequestEntityTooLarge,
)

from game.errors import BadInput, NotAllowed
from web.config import MAX_BODY_BYTES
from web.htmx import page_or_fragment


def init_app(app: Flask) -> None:
    app.before_request(_refuse_large_bodies)
    app.register_error_handler(HTTPException, _explain)
    app.register_error_handler(BadInput, lambda error: _explain(BadRequest(str(error))))
    app.register_error_handler(NotAllowed, lambda error: _explain(Conflict(str(error))))


def _refuse_large_bodies() -> None:
    """Flask would notice only when a handler reads the form."""
    if (request.content_length or 0) > MAX_BODY_BYTES:
        raise RequestEntityTooLarge


def _explain(error: HTTPException) -> Response:
    html = page_or_fragment("error.html", "_refusal.html", title=error.name, message=_cause(error))
    return make_response(html, error.code, error.get_headers())


def _cause(error: HTTPException) -> str | None:
    if isinstance(error, RequestEntityTooLarge):
        return f"The request is too large. Its body may hold up to {MAX_BODY_BYTES // 1024} KB."
    if isinstance(error, MethodNotAllowed):
        return f"This address allows only {', '.join(sorted(error.valid_methods or ()))}."
    if isinstance(error, NotFound) and request.url_rule is None:
        return "There is no page at this address."
    return error.description
