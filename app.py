"""The application factory. `python app.py` and `flask run` both serve what it builds."""

import logging
import sys
from collections.abc import Mapping
from functools import partial
from importlib.machinery import ModuleSpec
from typing import Any

from flask import Flask
from werkzeug.routing import Map

from web import assets, cli, config, errors, i18n, identity, jobs, rate_limits, security
from web.account import views as account
from web.admin import delete_expired
from web.admin import views as admin
from web.analysis import views as analysis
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


class Minesweeper(Flask):
    jinja_options = jinja_setup.OPTIONS
    # A slash at the end of an address makes no difference.
    url_map_class: Any = staticmethod(partial(Map, strict_slashes=False))


def create_app(overrides: Mapping[str, Any] | None = None) -> Flask:
    """Create the app. Settings come from the environment, unless `overrides` has them."""
    # Hosting platforms collect their logs from standard output.
    logging.basicConfig(stream=sys.stdout, format="%(asctime)s %(levelname)s %(message)s")
    app = Minesweeper(__name__)
    app.config.update(config.load_settings(overrides or {}))

    i18n.init_app(app)
    connection.init_app(app)
    migrate.init_app(app)
    jobs.init_app(app)
    delete_expired.init_app(app)
    cli.init_app(app)

    # The order matters here, because Flask runs `before_request` hooks as they were registered.
    assets.init_app(app)
    security.init_app(app)
    identity.init_app(app)
    rate_limits.init_app(app)
    jinja_setup.init_app(app)
    errors.init_app(app)

    # Each feature is a folder in web/ with one blueprint. The game itself is `play`.
    app.register_blueprint(play.blueprint)
    app.register_blueprint(replay.blueprint)
    app.register_blueprint(analysis.blueprint)
    app.register_blueprint(imports.blueprint)
    app.register_blueprint(daily.blueprint)
    app.register_blueprint(races.blueprint)
    app.register_blueprint(lessons.blueprint)
    app.register_blueprint(puzzles.blueprint)
    app.register_blueprint(scores.blueprint)
    app.register_blueprint(stats.blueprint)
    app.register_blueprint(account.blueprint)
    app.register_blueprint(site.blueprint)
    app.register_blueprint(admin.blueprint)

    connection.disconnect(app)  # A server may fork next, and workers can't share connections.
    return app


def main() -> None:
    """Run the command line, which serves the app if it is given no command."""
    cli.cli(obj=create_app)


if __name__ == "__main__":
    # multiprocessing would import this file, and so the whole app, into each of the solver's
    # processes. It skips a main module whose spec is named "__main__".
    __spec__ = ModuleSpec("__main__", loader=None, origin=__file__)
    main()
