import contextlib
import gc
import os
import sys

import pytest

from tests.support.requirements import HAS_DEV_TOOLS, lacking

# Containers often set this. Each of the hundreds of processes that the tests start would then
# compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
gc.set_threshold(20_000)  # The default costs a tenth of the tests' time.

pytest.register_assert_rewrite("tests.support.player", "tests.support.browser.game_page")
pytest_plugins = ["tests.support.fixtures"]

with contextlib.suppress(ImportError):
    from hypothesis import HealthCheck, settings

    settings.register_profile(
        "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
    )
    settings.load_profile("seeded")


@pytest.fixture(scope="session")
def postgres():
    from tests.support import postgres

    if not HAS_DEV_TOOLS:
        pytest.skip("PostgreSQL is tested with requirements-dev.txt")
    if not postgres.binaries():
        lacking(postgres.NONE_FOUND)
    with postgres.Postgres() as server:
        yield server


@pytest.fixture(
    scope="session", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.postgresql)]
)
def new_database(request, tmp_path_factory):
    """Makes empty databases. A test that uses it runs on both kinds."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('database') / 'test.sqlite3'}"


def pytest_terminal_summary(terminalreporter):
    if any(
        "No browser" in str(skip.longrepr) for skip in terminalreporter.stats.get("skipped", [])
    ):
        terminalreporter.write_sep("!", "THE BROWSER TESTS DID NOT RUN", red=True, bold=True)
