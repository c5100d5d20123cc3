import sys

import pytest

from tests.support.browser import chromium
from tests.support.requirements import lacking
from tests.support.servers import Server

SEEDED_APP = sys.executable, "-m", "tests.support.browser.seeded_app"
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
    with Server(database, SEEDED_APP) as server:
        yield server


@pytest.fixture
def open_tab(browser, server):
    """Makes tables, each in a browser of its own. A script error fails the test."""
    from tests.support.browser.chromium_tab import Tab

    tabs = []

    def open_tab(server=server, browser=browser, **options):
        tabs.append(Tab(browser.new_context(base_url=server.url, **options), server))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.context.close()
    assert [fault for tab in tabs for fault in tab.errors] == []


@pytest.fixture
def tab(open_tab):
    return open_tab(**DESKTOP)


@pytest.fixture
def phone(open_tab):
    return open_tab(**PHONE)
