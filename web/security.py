"""The cross-site check, and the headers that every answer carries."""

from flask import Flask, Response, abort, request


def init_app(app: Flask) -> None:
    app.before_request(_refuse_cross_site_posts)
    app.after_request(_add_headers)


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
        abort(403, "This request came from another site. Only this site's own pages may post here.")


def _add_headers(response: Response) -> Response:
    response.headers.setdefault("Cache-Control", "no-store")
    return response
