"""Serves the app beside a bare Flask app, whose one empty route is the baseline for timings."""

from typing import Any

from flask import Flask
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from app import create_app
from web.cli import cli

EMPTY = "/bare/empty"


def create_site(overrides: dict[str, Any] | None = None) -> Flask:
    bare = Flask("bare")
    bare.add_url_rule("/empty", "empty", lambda: "", methods=["GET", "POST"])
    app = create_app(overrides)
    app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {"/bare": bare})  # type: ignore[method-assign]
    return app


if __name__ == "__main__":
    cli(obj=create_site)
