from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime

import pytest
from jinja2 import MemcachedBytecodeCache

import web.clock
from app import create_app
from models import Base, db
from tests.support.operator import TOKEN, signed_in
from tests.support.player import Player
from web import solver_pool
from web.database import game_clock
from web.imports import run_parser
from web.replay import reviews


@pytest.fixture(scope="session")
def database(new_database):
    return new_database()


class Store(dict):
    set = dict.__setitem__


COMPILED_TEMPLATES = MemcachedBytecodeCache(Store())
"""Shared by all apps: compiling its first page takes an app longer than starting does."""


@contextmanager
def running(**settings):
    app = create_app({"TESTING": True, "RATELIMIT_ENABLED": False, "FAIR_PLAY": False, **settings})
    app.jinja_env.bytecode_cache = COMPILED_TEMPLATES
    yield app
    with app.app_context():
        db.engine.dispose()


@pytest.fixture(scope="session")
def shared_app(database):
    with running(DATABASE_URL=database, DATABASE_WAIT_SECONDS=30) as app:
        yield app


@pytest.fixture
def make_app(app, database):
    """Makes further instances, on the same database unless told otherwise."""
    with ExitStack() as apps:
        yield lambda **given: apps.enter_context(running(**{"DATABASE_URL": database, **given}))


@pytest.fixture
def app(shared_app, clock, unhurried):
    with shared_app.app_context(), db.engine.begin() as connection:
        for table in reversed(Base.metadata.sorted_tables):
            connection.execute(table.delete())
    return shared_app


@pytest.fixture
def ann(app):
    return Player(app)


@pytest.fixture
def bob(app):
    return Player(app)


@pytest.fixture
def operator(app, monkeypatch):
    monkeypatch.setitem(app.config, "ADMIN_TOKEN", TOKEN)
    return signed_in(app)


@pytest.fixture
def unhurried(monkeypatch):
    """Work that is cut short after a second or two gets done, however busy the machine is."""
    run = solver_pool._run
    monkeypatch.setattr(solver_pool, "_run", lambda task, _seconds: run(task, 60))
    monkeypatch.setattr(reviews, "SECONDS_A_MOVE", 60)
    monkeypatch.setattr(run_parser, "WAIT_SECONDS", 60)
    monkeypatch.setattr(run_parser, "TIMEOUT_SECONDS", 60)


class Clock:
    """Stands still, but for a millisecond between one game and the next."""

    def __init__(self):
        self.set("2031-05-14 12:00")  # A Wednesday.

    def set(self, moment):
        self.seconds = datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp()

    def advance(self, seconds):
        self.seconds += seconds

    def time(self):
        return self.seconds


@pytest.fixture
def clock(monkeypatch):
    """Stands in for the process's clock, for PostgreSQL's, and for the rate limiter's."""
    monkeypatch.setattr(web.clock, "time", Clock())
    monkeypatch.setattr(game_clock, "read", web.clock.now)
    for module in ("limits.storage.memory", "web.rate_limits"):
        monkeypatch.setattr(f"{module}.time", web.clock.time)
    return web.clock.time
