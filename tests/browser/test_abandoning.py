"""A game that was left by the face stays left, except for Back."""

import pytest

from tests.support.servers import until

BEGUN = {"level": "advanced", "moves": "flag:0,0"}


def follow(table, link):
    with table.page.expect_navigation():
        table.page.get_by_role("link", name=link, exact=True).click()


def shows_a_new_board(table):
    table.expect(table["#board [data-state=covered]"]).to_have_count(256)
    assert table["#game"].get_attribute("data-url") == ""


@pytest.mark.parametrize("way", ["Play", "Minesweeper", "/"])
def test_the_home_page_does_not_bring_it_back(table, way):
    table.start(**BEGUN)
    table["#restart"].click()
    if way == "/":
        table.page.goto("/")
    else:
        follow(table, way)
    shows_a_new_board(table)


def test_back_takes_it_up_again(table):
    game = table.start(**BEGUN)
    table["#restart"].click()
    table.page.go_back()
    table.shows(0, 0, "flag")
    follow(table, "Play")
    table.shows(0, 0, "flag")
    assert table.game_url() == game


def test_leaving_an_older_game_does_not_bring_back_the_latest(table):
    older = table.start(**BEGUN)
    table.start(**BEGUN)
    table["#restart"].click()
    table.page.goto(older)
    table["#restart"].click()
    follow(table, "Play")
    shows_a_new_board(table)


def test_it_can_be_left_before_its_first_answer(table):
    table.page.goto("/new?level=advanced")
    release = table.hold_requests()
    table.click(0, 0, "right")
    table["#restart"].click()
    release()
    until(lambda: "abandoned=" in table.page.evaluate("document.cookie"), seconds=15)
    follow(table, "Play")
    shows_a_new_board(table)


def test_a_started_board_that_the_form_replaced_stays_away_too(table):
    table.start(level="advanced")
    table["#level"].select_option("expert")
    table.cell(29, 15).wait_for()
    follow(table, "Play")
    shows_a_new_board(table)
