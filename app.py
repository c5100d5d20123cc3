"""The application factory. `python app.py` serves it."""

import logging
import sys
from collections.abc import Mapping
from importlib.machinery import ModuleSpec
from typing import Any

from flask import Flask

from web import assets, cli, config, errors, i18n, identity, jobs, rate_limits, security
from web.account import views as account
from web.admin import delete_expired
from web.admin import views as admin
from web.daily import views as daily
from web.database import connection, migrate
from web.imports import views as imports
from web.lessons import views as lessons
from web.play import views as play
from web.puzzles import views as puzzles
from web.races import views as races
from web.rendering import jinja_setup
from web.replay import views as replay
from web.scores import views as scores
from web.site import views as site
from web.stats import views as stats

VIEWS = play, replay, imports, daily, races, lessons, puzzles, scores, stats, account, site, admin


class Minesweeper(Flask):
    jinja_options = jinja_setup.OPTIONS


def create_app(overrides: Mapping[str, Any] | None = None) -> Flask:
    """Build the app. `overrides` take the place of settings from the environment."""
    # Platforms collect standard output. A server or a test may have set up logging already.
    logging.basicConfig(stream=sys.stdout, format="%(asctime)s %(levelname)s %(message)s")
    app = Minesweeper(__name__)
    app.config.update(config.load_settings(overrides or {}))
    for part in i18n, connection, migrate, jobs, delete_expired, cli:
        part.init_app(app)
    for part in assets, security, identity, rate_limits, jinja_setup, errors:
        part.init_app(app)
    for views in VIEWS:
        app.register_blueprint(views.blueprint)
    connection.disconnect(app)
    return app


def main() -> None:
    cli.cli(obj=create_app)


if __name__ == "__main__":
    # multiprocessing would import this file, and so the whole app, into each of the solver's
    # processes. It leaves out a main module whose spec has this name.
    __spec__ = ModuleSpec("__main__", loader=None, origin=__file__)
    main()
