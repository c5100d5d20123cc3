"""A game that was left by the face stays left, except for Back."""

import pytest

from tests.support.servers import wait_until

BEGUN = {"level": "advanced", "moves": "flag:0,0"}


def follow(tab, link):
    with tab.page.expect_navigation():
        tab.page.get_by_role("link", name=link, exact=True).click()


def shows_a_new_board(tab):
    tab.expect(tab["#board [data-state=covered]"]).to_have_count(256)
    assert tab["#game"].get_attribute("data-url") == ""


@pytest.mark.parametrize("way", ["Play", "Minesweeper", "/"])
def test_the_home_page_does_not_bring_it_back(tab, way):
    tab.start(**BEGUN)
    tab["#restart"].click()
    if way == "/":
        tab.page.goto("/")
    else:
        follow(tab, way)
    shows_a_new_board(tab)


def test_back_takes_it_up_again(tab):
    game = tab.start(**BEGUN)
    tab["#restart"].click()
    tab.page.go_back()
    tab.expect_cell(0, 0, "flag")
    follow(tab, "Play")
    tab.expect_cell(0, 0, "flag")
    assert tab.game_url() == game


def test_leaving_an_older_game_does_not_bring_back_the_latest(tab):
    older = tab.start(**BEGUN)
    tab.start(**BEGUN)
    tab["#restart"].click()
    tab.page.goto(older)
    tab["#restart"].click()
    follow(tab, "Play")
    shows_a_new_board(tab)


def test_it_can_be_left_before_its_first_answer(tab):
    tab.page.goto("/new?level=advanced")
    release = tab.hold_requests()
    tab.click(0, 0, "right")
    tab["#restart"].click()
    release()
    wait_until(lambda: "abandoned=" in tab.page.evaluate("document.cookie"), seconds=15)
    follow(tab, "Play")
    shows_a_new_board(tab)


def test_a_started_board_that_the_form_replaced_stays_away_too(tab):
    tab.start(level="advanced")
    tab["#level"].select_option("expert")
    tab.cell(29, 15).wait_for()
    follow(tab, "Play")
    shows_a_new_board(tab)
