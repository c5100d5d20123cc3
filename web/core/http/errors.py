"""Refusals, as a page or as a fragment for the page's notice."""

from flask import Flask, Response, current_app, make_response, request
from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from werkzeug.exceptions import (
    BadRequest,
    Conflict,
    HTTPException,
    MethodNotAllowed,
    NotFound,
    RequestEntityTooLarge,
    ServiceUnavailable,
)

from game.errors import BadInput, NotAllowed
from web.core.config import MAX_BODY_BYTES
from web.core.db.connection import cause
from web.core.http.htmx import page_or_fragment
from web.core.render.languages import say


def init_app(app: Flask) -> None:
    app.before_request(_refuse_large_bodies)
    app.register_error_handler(HTTPException, _explain)
    app.register_error_handler(BadInput, lambda error: _explain(BadRequest(say(error.message))))
    app.register_error_handler(NotAllowed, lambda error: _explain(Conflict(say(error.message))))
    for failure in (OperationalError, InterfaceError, PoolTimeoutError):
        app.register_error_handler(failure, _database_is_away)


def _database_is_away(error: Exception) -> Response:
    current_app.logger.error("The database is not answering: %s", cause(error))
    message = "The database is not answering. Your games are safe: try again in a moment."
    return _explain(ServiceUnavailable(message, retry_after=1))


def _refuse_large_bodies() -> None:
    """Flask would notice only when a handler reads the form."""
    if (request.content_length or 0) > _body_limit():
        raise RequestEntityTooLarge


def _body_limit() -> int:
    return request.max_content_length or MAX_BODY_BYTES


def _explain(error: HTTPException) -> Response:
    html = page_or_fragment(
        "error.html", "_refusal.html", title=error.name, message=_message(error)
    )
    return make_response(html, error.code, error.get_headers())


def _message(error: HTTPException) -> str | None:
    if isinstance(error, RequestEntityTooLarge):
        return f"The request is too large. Its body may hold up to {_body_limit() // 1024} KB."
    if isinstance(error, MethodNotAllowed):
        return f"This address allows only {', '.join(sorted(error.valid_methods or ()))}."
    if isinstance(error, NotFound) and request.url_rule is None:
        return "There is no page at this address."
    return error.description
