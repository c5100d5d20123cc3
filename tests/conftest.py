"""The fixtures that all tests share. Builders and other helpers are in tests/support."""

import gc
import os
import sys
from contextlib import ExitStack
from functools import cache
from importlib.util import find_spec

import pytest
from click.testing import CliRunner

# Containers often set this. Each of the hundreds of processes that the tests start would then
# compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
gc.set_threshold(20_000)  # Collecting at the default threshold takes a tenth of the tests' time.

pytest.register_assert_rewrite("tests.support")  # This must precede the imports from it.

import web.clock
from models import Base, db
from tests.support.apps import running_app
from tests.support.clock import Clock
from tests.support.operator import TOKEN, sign_in
from tests.support.player import Player
from tests.support.requirements import skip_or_fail
from web import solver_pool
from web.cli import cli
from web.database import game_clock
from web.imports import run_parser
from web.replay import reviews

collect_ignore = [] if find_spec("hypothesis") else ["game/test_properties.py"]

DELETE_ALL_ROWS = [f"DELETE FROM {table.name}" for table in reversed(Base.metadata.sorted_tables)]


def pytest_generate_tests(metafunc):
    """Run a test on PostgreSQL too, if it is marked `both_databases` or makes new databases."""
    is_marked = metafunc.definition.get_closest_marker("both_databases")
    if "database_kind" in metafunc.fixturenames and (
        is_marked or "new_database" in metafunc.fixturenames
    ):
        postgresql = pytest.param("postgresql", marks=pytest.mark.postgresql)
        metafunc.parametrize("database_kind", ["sqlite", postgresql])


def pytest_itemcollected(item):
    if "postgres" in item.fixturenames:
        item.add_marker("postgresql")


def pytest_terminal_summary(terminalreporter):
    if any(
        "No browser" in str(skip.longrepr) for skip in terminalreporter.stats.get("skipped", [])
    ):
        terminalreporter.write_sep("!", "THE BROWSER TESTS DID NOT RUN", red=True, bold=True)


@pytest.fixture(scope="session")
def postgres():
    """Start a throwaway PostgreSQL server."""
    pytest.importorskip("psycopg", exc_type=ImportError)
    from tests.support import postgres

    if not postgres.find_programs():
        skip_or_fail(postgres.NONE_FOUND)
    with postgres.Postgres() as server:
        yield server


@pytest.fixture
def database_kind():
    return "sqlite"


@pytest.fixture(scope="session")
def create_database(request, tmp_path_factory):
    """Return a function that makes an empty database of the given kind, and returns its URL."""

    def create(kind):
        if kind == "postgresql":
            return request.getfixturevalue("postgres").new_database()
        return f"sqlite:///{tmp_path_factory.mktemp('database') / 'test.sqlite3'}"

    return create


@pytest.fixture
def new_database(create_database, database_kind):
    """Return a function that makes an empty database. A test that uses it runs on both kinds."""
    return lambda: create_database(database_kind)


@pytest.fixture(scope="session")
def get_shared_app(create_database):
    """Return a function that starts one app for each kind of database, which all tests share."""

    @cache
    def get(kind):
        # Some tests write from many threads at once, which must get their turns on a busy machine.
        settings = {"DATABASE_URL": create_database(kind), "DATABASE_WAIT_SECONDS": 30}
        return apps.enter_context(running_app(**settings))

    with ExitStack() as apps:
        yield get


@pytest.fixture
def app(get_shared_app, database_kind, clock):
    """Return the app, with an empty database and a clock that stands still."""
    app = get_shared_app(database_kind)
    with app.app_context(), db.engine.begin() as connection:
        for statement in DELETE_ALL_ROWS:
            connection.exec_driver_sql(statement)
    return app


@pytest.fixture
def database(app):
    """Return the URL of the app's database."""
    return app.config["DATABASE_URL"]


@pytest.fixture
def make_app(database):
    """Return a function that starts another app, on the same database unless it is given one."""
    with ExitStack() as apps:
        yield lambda **given: apps.enter_context(running_app(**{"DATABASE_URL": database, **given}))


@pytest.fixture
def ann(app):
    return Player(app)


@pytest.fixture
def bob(app):
    return Player(app)


@pytest.fixture
def operator(app, monkeypatch):
    """Return a browser that has signed in at /admin."""
    monkeypatch.setitem(app.config, "ADMIN_TOKEN", TOKEN)
    return sign_in(app)


@pytest.fixture
def run_command(app, make_app, database):
    """Return a function that runs one of the operator's commands, and returns what it printed."""

    def run(*arguments, exit_code=0, database=database):
        def get_app(_settings):
            is_shared = database == app.config["DATABASE_URL"]
            return app if is_shared else make_app(DATABASE_URL=database)

        runner = CliRunner(env={"DATABASE_URL": database})
        result = runner.invoke(cli, arguments, obj=get_app, catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        # `prune` also reports its progress, on standard error.
        return result.stdout if arguments[0] == "prune" and not exit_code else result.output

    return run


@pytest.fixture
def clock(monkeypatch):
    """Stop the app's clock, PostgreSQL's and the rate limiter's, and return what moves them."""
    monkeypatch.setattr(web.clock, "time", Clock())
    monkeypatch.setattr(game_clock, "read", web.clock.now)
    for module in ("limits.storage.memory", "web.rate_limits"):
        monkeypatch.setattr(f"{module}.time", web.clock.time)
    return web.clock.time


@pytest.fixture
def unhurried(monkeypatch):
    """Give the solver's and the parser's processes a minute, which is enough on a busy machine.

    Use it in a test that needs a hint, a review, a puzzle or an import to succeed.
    """
    run = solver_pool._run
    monkeypatch.setattr(solver_pool, "_run", lambda task, _seconds: run(task, 60))
    monkeypatch.setattr(reviews, "SECONDS_A_MOVE", 60)
    monkeypatch.setattr(run_parser, "WAIT_SECONDS", 60)
    monkeypatch.setattr(run_parser, "TIMEOUT_SECONDS", 60)
