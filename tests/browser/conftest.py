"""Fixtures for the tests in Chromium. They share one browser, one server and a pool of tabs."""

import sys

import pytest
from sqlalchemy import create_engine

from models import Base
from tests.support.browser import chromium
from tests.support.browser.screens import DESKTOP, PHONE
from tests.support.operator import TOKEN
from tests.support.requirements import skip_or_fail
from tests.support.servers import Server

SEEDED_APP = sys.executable, "-m", "tests.support.browser.seeded_app"


def pytest_itemcollected(item):
    item.add_marker("browser")


@pytest.fixture(scope="package")
def browser():
    api = pytest.importorskip(
        "playwright.sync_api", reason="No browser: needs requirements-dev.txt"
    )
    api.expect.set_options(timeout=15_000)
    with api.sync_playwright() as playwright:
        if not chromium.find(playwright):
            skip_or_fail(chromium.NONE_FOUND)
        browser = chromium.launch(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def caching_browser(browser):
    """Start a Chromium with the back/forward cache, which the headless shell lacks."""
    path = chromium.find_full()
    if not path:
        pytest.skip("The back/forward cache needs a full Chromium on PATH.")
    caching = browser.browser_type.launch(
        executable_path=path,
        args=chromium.QUIET,
        ignore_default_args=["--disable-back-forward-cache"],
    )
    yield caching
    caching.close()


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('browser') / 'test.sqlite3'}"
    with Server(database, SEEDED_APP, ADMIN_TOKEN=TOKEN, RATELIMIT_ENABLED="false") as server:
        yield server


@pytest.fixture(scope="package")
def tab_pool(browser, server):
    from tests.support.browser.tab_pool import TabPool  # This needs Playwright.

    return TabPool(browser, server)


@pytest.fixture
def empty_site(server):
    """Delete all data, and start the server again if a test has left it stopped."""
    if server.process.poll() is not None:
        server.start()
    engine = create_engine(server.database)
    with engine.begin() as connection:
        for table in reversed(Base.metadata.sorted_tables):
            connection.execute(table.delete())
    engine.dispose()


@pytest.fixture
def open_tab(request, tab_pool, empty_site):
    """Return a function that opens a tab for a new visitor. A script error fails the test."""
    tabs, earlier_failures = [], request.session.testsfailed

    def open_tab(**options):
        tabs.append(tab_pool.take(**{**DESKTOP, **options}))
        return tabs[-1]

    yield open_tab
    errors = [error for tab in tabs for error in tab.errors]
    for tab in tabs:
        # A test that failed may have left a key or a button down.
        tab.is_reusable &= request.session.testsfailed == earlier_failures
        tab_pool.give_back(tab)
    assert errors == []


@pytest.fixture
def tab(open_tab):
    return open_tab()


@pytest.fixture
def phone(open_tab):
    return open_tab(**PHONE)
