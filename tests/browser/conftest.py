import sys

import pytest

from tests.support.browser import chromium
from tests.support.requirements import lacking
from tests.support.servers import Server

STEADY_APP = sys.executable, "-m", "tests.support.browser.seeded_app"
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="package")
def browser():
    api = pytest.importorskip(
        "playwright.sync_api", reason="No browser: needs requirements-dev.txt"
    )
    api.expect.set_options(timeout=15_000)
    with api.sync_playwright() as playwright:
        if not chromium.find(playwright):
            lacking(chromium.NONE_FOUND)
        browser = chromium.launch(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def caching_browser(browser):
    """One with the back/forward cache, which Playwright switches off and the shell lacks."""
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
    with Server(database, STEADY_APP) as server:
        yield server


@pytest.fixture
def sit_down(browser, server):
    """Makes tables, each in a browser of its own. A script error fails the test."""
    from tests.support.browser.game_page import Table

    tables = []

    def sit_down(server=server, browser=browser, **options):
        tables.append(Table(browser.new_context(base_url=server.url, **options), server))
        return tables[-1]

    yield sit_down
    for table in tables:
        table.context.close()
    assert [fault for table in tables for fault in table.faults] == []


@pytest.fixture
def table(sit_down):
    return sit_down(**DESKTOP)


@pytest.fixture
def phone(sit_down):
    return sit_down(**PHONE)
