"""Turns errors into responses: an error page, or for htmx a fragment that the page shows."""

from flask import Flask, Response, current_app, make_response, request
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import InterfaceError, InternalError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from werkzeug import exceptions as http

from game.errors import BadInput, GameError, NotAllowed
from game.messages import translatable
from web.config import MAX_BODY_BYTES
from web.database.connection import describe_error
from web.htmx import page_or_fragment, see_other
from web.i18n import _, get_language, translate
from web.identity import SignedOut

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
    for refusal in (http.HTTPException, BadInput, NotAllowed):
        app.register_error_handler(refusal, render_error)
    app.register_error_handler(http.MethodNotAllowed, _handle_wrong_method)
    app.register_error_handler(http.BadHost, lambda error: error)  # Our error page needs a host.
    for failure in (OperationalError, InterfaceError, InternalError, PoolTimeoutError):
        app.register_error_handler(failure, _handle_database_error)


def _handle_wrong_method(error: http.MethodNotAllowed) -> ResponseReturnValue:
    """Send a browser that returns to a form's address to the page that the form belongs to.

    A refused form leaves the browser on such an address, as does any form when scripts are off.
    """
    if request.method != "GET" or "text/html" not in request.accept_mimetypes.values():
        return render_error(error)
    routes, parts = current_app.url_map.bind(""), request.path.split("/")
    # The page is a thing such as /races/CODE, or else a section such as /player.
    pages = ("/".join(parts[:3]), "/".join(parts[:2]), "/")
    return see_other(request.script_root + next(page for page in pages if routes.test(page, "GET")))


def _handle_database_error(error: Exception) -> Response:
    current_app.logger.error("The database is not answering: %s", describe_error(error))
    message = _("The database is not answering. Your games are safe: try again in a moment.")
    return render_error(http.ServiceUnavailable(message, retry_after=1))


def _refuse_large_bodies() -> None:
    """Refuse a large body at once. Flask would notice only if the view read the form."""
    if (request.content_length or 0) > _body_limit():
        raise http.RequestEntityTooLarge


def _body_limit() -> int:
    return request.max_content_length or MAX_BODY_BYTES


def render_error(error: http.HTTPException | GameError, page: str = "error.html") -> Response:
    """Return the response for an error. The `page` template is given `title` and `message`."""
    if isinstance(error, GameError):
        kind = http.Conflict if isinstance(error, NotAllowed) else http.BadRequest
        error = kind(translate(error.message))
    known = _TITLES.get(error.code or 0)
    title = get_language().gettext(known) if known else _("Error %(code)s", code=error.code)
    if is_signed_out := isinstance(error, SignedOut):
        title = _("Signed out")
    context = {"title": title, "message": _message(error), "is_signed_out": is_signed_out}
    html = page_or_fragment(page, "shared/_error_message.html", **context)
    return make_response(html, error.code, error.get_headers())


def _message(error: http.HTTPException) -> str:
    """Return the error's message in our own words, because Werkzeug's are not translated."""
    if own := vars(error).get("description"):
        return translate(own)
    if isinstance(error, http.RequestEntityTooLarge):
        return _(
            "The request is too large. Its body may hold up to %(size)s KB.",
            size=_body_limit() // 1024,
        )
    if isinstance(error, http.MethodNotAllowed):
        methods = ", ".join(sorted(error.valid_methods or ()))
        return _("This address allows only %(methods)s.", methods=methods)
    if isinstance(error, http.NotFound) and request.url_rule is None:
        return _("There is no page at this address.")
    if isinstance(error, http.BadRequest):
        return _("The server could not understand the request.")
    return _("The server could not do what was asked.")
