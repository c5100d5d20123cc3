from importlib.util import find_spec

import pytest

from tests.support.browser import firefox
from tests.support.browser.firefox_tab import Tab
from tests.support.requirements import skip_or_fail
from tests.support.servers import Server


def pytest_itemcollected(item):
    item.add_marker("browser")


@pytest.fixture(scope="package")
def session(tmp_path_factory):
    if not find_spec("websockets"):
        skip_or_fail("No Firefox: needs requirements-dev.txt")
    if not firefox.find():
        skip_or_fail(firefox.NONE_FOUND)
    with firefox.launch(tmp_path_factory.mktemp("profile")) as session:
        yield session


@pytest.fixture(scope="package")
def server(session, tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('firefox') / 'test.sqlite3'}") as server:
        yield server


@pytest.fixture
def tab(session, server):
    """Open a tab for a new visitor. A script error fails the test."""
    session.script_errors.clear()
    tab = Tab(session, server)
    yield tab
    tab.close()
    assert session.script_errors == []
