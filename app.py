"""The application factory. `python app.py` serves it."""

from collections.abc import Mapping
from typing import Any

from flask import Flask

from web import (
    assets,
    config,
    database,
    errors,
    health,
    help,
    identity,
    limits,
    logs,
    schema,
    security,
    templating,
)
from web.daily import views as daily
from web.operating.commands import cli
from web.play import hints, moves, pages, sweeping
from web.player import views as player
from web.replay import views as replay
from web.scores import views as scores
from web.stats import views as stats


def create_app(overrides: Mapping[str, Any] | None = None) -> Flask:
    """Build the app. `overrides` take the place of settings from the environment."""
    app = Flask(__name__)
    app.config.update(config.read(overrides or {}))

    for part in (
        logs,
        database,
        schema,
        sweeping,
        assets,
        security,
        identity,
        limits,
        templating,
        errors,
    ):
        part.init_app(app)
    for family in (pages, moves, hints, replay, daily, scores, stats, player, help, health):
        app.register_blueprint(family.blueprint)
    database.disconnect(app)
    return app


def main() -> None:
    cli(obj=create_app)


if __name__ == "__main__":
    main()
