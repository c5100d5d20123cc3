"""What a game's end needs is left out of the first visit, and is there before the end."""

import pytest

from tests.support.servers import until

LATER = {"result.css", "proof-steps.css", "proof-steps.js", "proof-panel-position.js", "mine.svg"}


def fetched(table):
    urls = table.page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    return {url.rpartition("/")[2] for url in urls}


def test_it_comes_with_the_first_move(table):
    table.page.goto("/new?level=expert", wait_until="networkidle")
    assert not fetched(table) & LATER
    table.click(4, 4)
    until(lambda: fetched(table) >= LATER)


@pytest.mark.parametrize(
    "query", ["board=*.*../...../....*", "level=custom&width=5&height=5&mines=16"]
)
def test_it_comes_at_once_where_the_first_click_may_end_the_game(table, query):
    table.page.goto(f"/new?{query}", wait_until="networkidle")
    assert fetched(table) >= LATER
