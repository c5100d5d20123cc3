"""Plays in Firefox, to check the most important scripts in a second engine."""

import pytest

BOARD = "/new?board=*.*/.../..*"


def test_a_win_by_mouse(tab):
    tab.goto("/")
    tab.click(4, 4)
    tab.expect_move_count(1)
    mine = tab.find_cells("*")[0]
    tab.click(*mine, "right")
    tab.expect_move_count(2)
    tab.expect_cell(*mine, "flag")
    for cell in tab.find_cells("."):
        if tab.state_of(*cell) == "covered":
            tab.click(*cell)
            tab.expect_cell(*cell, "open")
    tab.expect_state("won")
    tab.expect_text("#result", "Rank 1")


def test_a_win_by_keyboard(tab):
    tab.goto(BOARD)
    tab.read("#c-0-0", "focus()")
    tab.press("f Right Space Down Enter Right Space Down Home Space")
    tab.expect_state("won")
    assert tab.logged_moves() == "flag:0,0 reveal:1,0 reveal:1,1 reveal:2,1 reveal:0,2"


def test_unsent_moves_outlast_a_reload_and_are_played_once(tab):
    tab.goto(BOARD)
    tab.click(1, 0)
    tab.expect_move_count(1)
    tab.server.kill()
    tab.click(0, 0, "right")
    tab.click(1, 1)
    tab.click(2, 0, "right")
    tab.expect_text("#notice", "Your moves are kept")
    # This reload fails and ends the page, which would otherwise send the moves itself.
    with pytest.raises(AssertionError, match=r"CONNECTION_REFUSED|connectionFailure"):
        tab.reload()
    tab.server.start()
    tab.reload()
    tab.expect_move_count(4)
    tab.reload()
    tab.expect_cell(1, 1, "open")
    # Play one more move. If the reload had repeated an earlier one, the log would show it by then.
    tab.click(2, 2, "right")
    tab.expect_move_count(5)
    assert tab.logged_moves() == "reveal:1,0 flag:0,0 reveal:1,1 flag:2,0 flag:2,2"
