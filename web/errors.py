"""Refusals, as a page or as a fragment for the page's notice."""

from flask import Flask, Response, current_app, make_response, request
from sqlalchemy.exc import InterfaceError, InternalError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from werkzeug.exceptions import (
    BadHost,
    BadRequest,
    Conflict,
    HTTPException,
    MethodNotAllowed,
    NotFound,
    RequestEntityTooLarge,
    ServiceUnavailable,
)

from game.errors import BadInput, GameError, NotAllowed
from game.messages import translatable
from web.config import MAX_BODY_BYTES
from web.database.connection import describe_error
from web.htmx import page_or_fragment
from web.i18n import _, get_language, translate

_TITLES = {
    400: translatable("Bad Request"),
    403: translatable("Forbidden"),
    404: translatable("Not Found"),
    405: translatable("Method Not Allowed"),
    409: translatable("Conflict"),
    413: translatable("Request Entity Too Large"),
    429: translatable("Too Many Requests"),
    500: translatable("Internal Server Error"),
    503: translatable("Service Unavailable"),
}


def init_app(app: Flask) -> None:
    app.before_request(_refuse_large_bodies)
    for refusal in (HTTPException, BadInput, NotAllowed):
        app.register_error_handler(refusal, render_error)
    app.register_error_handler(BadHost, lambda error: error)  # Our page could build no links.
    for failure in (OperationalError, InterfaceError, InternalError, PoolTimeoutError):
        app.register_error_handler(failure, _handle_database_error)


def _handle_database_error(error: Exception) -> Response:
    current_app.logger.error("The database is not answering: %s", describe_error(error))
    message = _("The database is not answering. Your games are safe: try again in a moment.")
    return render_error(ServiceUnavailable(message, retry_after=1))


def _refuse_large_bodies() -> None:
    """Flask would notice only when a handler reads the form."""
    if (request.content_length or 0) > _body_limit():
        raise RequestEntityTooLarge


def _body_limit() -> int:
    return request.max_content_length or MAX_BODY_BYTES


def render_error(error: HTTPException | GameError, page: str = "error.html") -> Response:
    """`page` gets a `title` and a `message`."""
    if isinstance(error, GameError):
        error = (Conflict if isinstance(error, NotAllowed) else BadRequest)(
            translate(error.message)
        )
    known = _TITLES.get(error.code or 0)
    title = get_language().gettext(known) if known else _("Error %(code)s", code=error.code)
    html = page_or_fragment(
        page, "shared/_error_message.html", title=title, message=_message(error)
    )
    return make_response(html, error.code, error.get_headers())


def _message(error: HTTPException) -> str:
    """Return our own description, since no catalogue has Werkzeug's."""
    if own := vars(error).get("description"):
        return translate(own)
    if isinstance(error, RequestEntityTooLarge):
        return _(
            "The request is too large. Its body may hold up to %(size)s KB.",
            size=_body_limit() // 1024,
        )
    if isinstance(error, MethodNotAllowed):
        methods = ", ".join(sorted(error.valid_methods or ()))
        return _("This address allows only %(methods)s.", methods=methods)
    if isinstance(error, NotFound) and request.url_rule is None:
        return _("There is no page at this address.")
    if isinstance(error, BadRequest):
        return _("The server could not understand the request.")
    return _("The server could not do what was asked.")
