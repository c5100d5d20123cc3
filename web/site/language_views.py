"""Choosing a language, which a cookie remembers."""

from urllib.parse import unquote, urlsplit

from flask import Blueprint, current_app, request, url_for
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from game.errors import BadInput
from game.messages import msg
from web.core.fields import choice
from web.core.http.htmx import is_htmx, see_other
from web.core.http.identity import LIFETIME
from web.core.render.addresses import full_url
from web.core.render.languages import COOKIE, available

blueprint = Blueprint("language", __name__)


@blueprint.post("/language")
def choose() -> Response:
    if not request.form.get("language", "").strip():
        raise BadInput(msg("Choose a language: %(codes)s.", codes=", ".join(available())))
    code = choice(request.form, "language", available(), "").code.lower()
    response = Response(headers={"HX-Refresh": "true"}) if is_htmx() else see_other(_way_back())
    response.set_cookie(
        COOKIE, code, LIFETIME, secure=request.is_secure, httponly=True, samesite="Lax"
    )
    return response


def _way_back() -> str:
    """The page that the request came from, if it is this site's and a GET can show it again."""
    home = url_for("pages.home")
    try:
        page = urlsplit(request.referrer or "")
        path = unquote(page.path).removeprefix(request.script_root)
        current_app.url_map.bind("").match(path, "GET")
    except (ValueError, HTTPException):
        return home
    # To a browser, a path that begins with two slashes names another host.
    if not page.geturl().startswith(full_url(home)) or page.path.startswith("//"):
        return home
    return f"{page.path}?{page.query}" if page.query else page.path
