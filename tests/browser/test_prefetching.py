"""What a game's end needs is left out of the first visit, and is there before the end."""

import pytest

from tests.support.servers import wait_until

LATER = {"result.css", "proof-steps.css", "proof-steps.js", "proof-panel-position.js", "mine.svg"}


def fetched(tab):
    urls = tab.page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    return {url.rpartition("/")[2] for url in urls}


def test_it_comes_with_the_first_move(tab):
    tab.page.goto("/new?level=expert", wait_until="networkidle")
    assert not fetched(tab) & LATER
    tab.click(4, 4)
    wait_until(lambda: fetched(tab) >= LATER)


@pytest.mark.parametrize(
    "query", ["board=*.*../...../....*", "level=custom&width=5&height=5&mines=16"]
)
def test_it_comes_at_once_where_the_first_click_may_end_the_game(tab, query):
    tab.page.goto(f"/new?{query}", wait_until="networkidle")
    assert fetched(tab) >= LATER
