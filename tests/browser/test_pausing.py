"""The page shows only a pause that the server has made, and none is made behind its back."""

import pytest


@pytest.fixture
def playing(tab):
    tab.start(level="expert", moves="reveal:0,0")
    return tab


def flag_a_cell(tab):
    tab["#board [data-state=covered]"].first.press("f")


def is_still_ranked_after(tab, moves):
    tab.expect_move_count(moves)
    tab.page.reload()
    flag_a_cell(tab)  # It waits behind anything that the last page left unsent.
    tab.expect_move_count(moves + 1)
    tab.expect_state("playing")
    tab.expect(tab[".unranked"]).to_be_hidden()


def test_a_pause_shows_only_once_it_is_made_and_takes_no_move_meanwhile(playing):
    release = playing.hold_requests("**/pause")
    playing["#pause"].click()
    playing.expect_text("#notice", "Pausing")
    playing.expect(playing[".pause-overlay"]).to_be_hidden()
    playing.expect_text("#pause", "Pause")
    playing["#pause"].click()
    flag_a_cell(playing)
    playing.expect(playing["#board [data-state=flag]"]).to_have_count(0)
    release()
    playing.expect(playing[".pause-overlay"]).to_be_visible()
    playing["#pause"].click()
    playing.expect_state("playing")
    playing.expect_moves("reveal:0,0")


@pytest.mark.parametrize("waiting_moves", [0, 1])
def test_a_pause_asked_for_while_the_line_is_down_is_never_made(playing, waiting_moves):
    playing.context.set_offline(True)
    if waiting_moves:
        flag_a_cell(playing)
        playing.expect_text("#notice", "Your moves are kept")
    playing["#pause"].click()
    playing.expect_text("#notice", "can’t be paused")
    playing.expect(playing[".pause-overlay"]).to_be_hidden()
    shown = playing["#clock"].text_content()
    playing.expect(playing["#clock"]).not_to_have_text(shown)
    playing.context.set_offline(False)
    flag_a_cell(playing)
    is_still_ranked_after(playing, 2 + waiting_moves)


def test_a_pause_behind_a_move_that_fails_is_never_made(playing):
    held = []
    playing.page.route("**/moves", lambda route: held.append(route), times=1)
    flag_a_cell(playing)
    playing["#pause"].click()
    playing.expect_text("#notice", "Pausing")
    held[0].abort()
    is_still_ranked_after(playing, 2)


def test_a_pause_whose_answer_is_lost_is_shown_when_the_line_is_back(playing):
    playing.lose_next_answer("**/pause")
    playing["#pause"].click()
    playing.expect_state("paused")
    playing.expect(playing[".pause-overlay"]).to_be_visible()
    playing.expect(playing["#notice"]).to_be_empty()
