import pytest

from tests.support.browser.layout import expect_in_view
from tests.support.player import THREE_MINES


@pytest.mark.journey
def test_space_starts_the_next_game_only_once_one_is_over(tab):
    tab.start(moves="reveal:4,4")
    tab.cell(4, 4).press(" ")
    tab.expect_move_count(2)
    tab.click(*tab.find_cells("*")[0])
    tab.expect_state("lost")
    tab.keyboard.press(" ")
    tab.expect_state("ready")
    tab.expect_text("#today [data-figure=games] dd", "1")


@pytest.mark.parametrize(("pixels", "is_beside"), [(36, True), (45, False)])
def test_any_cell_size_shows_all_of_expert_and_the_panel_makes_room(tab, pixels, is_beside):
    tab.start(level="expert")
    tab["#open-settings"].click()
    tab["[name=cellPixels]"].fill(str(pixels))
    tab.page.get_by_role("button", name="Done").click()
    tab.page.reload()
    assert tab.cell(0, 0).bounding_box()["width"] == pixels
    expect_in_view(tab, "#c-0-0", "#c-29-0")
    board, panel = tab[".game-window"].bounding_box(), tab[".side-panel"].bounding_box()
    assert (panel["x"] >= board["x"] + board["width"]) == is_beside
    assert is_beside or panel["y"] >= board["y"] + board["height"]
    tab.click(4, 4)
    tab.expect_state("playing")
    tab.win_by_request()
    expect_in_view(tab, "#outcome")


def test_a_replays_figures_run_and_a_wasted_click_leads_to_its_moment(tab):
    game = tab.start(board=THREE_MINES, moves="reveal:1,0 reveal:1,0 reveal:0,0")
    tab.page.goto(f"{game}/replay?move=0")
    tab.expect(tab["#running-clicks"]).to_have_text("0")
    tab[".wasted summary"].click()
    tab[".wasted a"].click()
    tab.expect(tab["#running-clicks"]).to_have_text("2")
    tab.expect(tab["#running-bbbv"]).to_have_text("1")
    tab.expect(tab.cell(1, 0)).to_have_attribute("data-counted", "")


def test_space_starts_the_next_game_after_a_name_is_saved(tab):
    tab.start(moves="reveal:4,4")
    tab.win_by_request()
    tab["#name"].fill("Ann Lee")
    tab.keyboard.press("Enter")
    tab.expect(tab["#named"]).to_be_focused()
    tab.keyboard.press(" ")
    tab.expect_state("ready")
