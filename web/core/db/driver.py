"""PostgreSQL's driver needs a library that pip can't install on every system."""

from importlib import import_module

from flask import Flask

from web.core.config import StartupError


def init_app(app: Flask) -> None:
    if app.config["SQLALCHEMY_DATABASE_URI"].get_backend_name() == "postgresql":
        try:
            import_module("psycopg")
        except ImportError:
            raise StartupError(
                "Can't load PostgreSQL's driver, psycopg. Install PostgreSQL's client library "
                "(libpq), or use SQLite."
            ) from None
