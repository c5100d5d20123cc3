import re

import pytest

from tests.support.browser.screens import screen
from tests.support.player import THREE_MINES

MOVES = "reveal:1,0 flag:1,1 question:4,2 reveal:0,2 unmark:1,1 flag:3,0 reveal:0,0"
# Only the script steps through a proof, and adds remarks to the labels of the proof's cells.
BOARD = """() => [...document.querySelectorAll("#board [data-state], #status span")].map((each) => [
    each.textContent,
    each.dataset.label ? each.ariaLabel.split("; ")[0] : each.ariaLabel,
    each.dataset.state,
    "exploded" in each.dataset,
])"""


def watch(tab):
    game = tab.start(board=THREE_MINES, moves=MOVES)
    tab.page.get_by_role("link", name="Replay").click()
    tab.expect(tab["#review"]).to_be_visible()
    tab.expect_move_count(0)
    tab.page.wait_for_load_state()  # The review can come before the script that takes keys.
    tab.keyboard.press("End")
    return game


@pytest.mark.journey
def test_a_loss_is_explained_with_a_link_to_the_moment(tab):
    tab.start(board="*...", moves="reveal:1,0")
    tab.page.route("**/verdict", lambda route: route.fulfill(status=503), times=1)
    tab.click(0, 0)
    tab.expect_text("#verdict", "A safe cell was available")
    tab.expect(tab["#board [data-label=A]"]).to_have_id("c-0-0")
    tab["#verdict a"].click()
    tab.expect(tab["[data-hint=safe]"]).to_have_id("c-3-0")
    tab.expect_text("#comment", "Needless guess")
    tab["#comment .letter"].first.hover()
    tab.expect(tab["[data-lit]"]).to_have_id("c-3-0")
    tab["#back"].click()
    tab.expect(tab["#board [data-label], #board [data-hint]"]).to_have_count(0)


def test_a_verdict_that_comes_after_a_restart_leaves_the_new_board_alone(tab):
    tab.start(board="*...", moves="reveal:1,0")
    held = []
    tab.page.route("**/verdict", lambda route: held.append(route))
    with tab.page.expect_request("**/verdict"):
        tab.click(0, 0)
    tab["#restart"].click()
    tab.expect_state("ready")
    with tab.page.expect_request_finished(lambda request: request.url.endswith("/verdict")):
        held[0].continue_()
    tab.click(1, 0)
    tab.expect_state("playing")
    tab.expect_cell(0, 0, "covered")


def test_stepping_back_shows_what_the_server_would_draw(tab, open_tab):
    game, plain = watch(tab), open_tab(java_script_enabled=False)
    for move in range(6, -1, -1):
        tab.keyboard.press("ArrowLeft")
        tab.expect_move_count(move)
        plain.page.goto(f"{game}/replay?move={move}")
        assert tab.page.evaluate(BOARD) == plain.page.evaluate(BOARD)


def test_playing_scrubbing_and_the_address(tab):
    watch(tab)
    tab["#speed"].select_option("8")
    box = tab["#scrubber"].bounding_box()
    tab.mouse.click(box["x"] + 2, box["y"] + box["height"] / 2)
    tab.expect_move_count(0)
    tab.expect(tab.page).to_have_url(re.compile(r"move=0$"))
    tab.keyboard.press("Space")
    tab.expect_state("lost")
    tab.expect_text("#play", "Play")
    tab["#review [data-move='4'] a"].click()
    tab.expect_move_count(3)


def test_a_replay_by_touch(phone):
    watch(phone)
    phone["#back"].tap()
    phone.expect_move_count(6)
    phone["#play"].tap()
    phone.expect_move_count(7)


def test_a_copied_link_gives_someone_else_the_board(open_tab):
    tab, friend = open_tab(permissions=["clipboard-read", "clipboard-write"]), open_tab()
    tab.start(board=THREE_MINES, moves=MOVES)
    tab.page.get_by_role("button", name="Copy board link").click()
    tab.expect_text("#notice", "Copied")
    friend.page.goto(tab.page.evaluate("navigator.clipboard.readText()"))
    friend["[data-start]"].click()
    friend.expect(friend.cell(1, 0)).to_have_text("2")
    tab.page.get_by_role("button", name="Play this board").click()
    tab.expect(tab["[data-start]"]).to_have_id("c-1-0")


def test_a_large_board_scrolls_to_the_moment(tab):
    board = "/".join([".*" * 40] * 80)
    tab.start(board=board, moves="reveal:70,70 reveal:78,75 reveal:77,76")
    tab["#verdict a"].click()
    tab.expect(tab.cell(77, 76)).to_be_in_viewport()


def test_a_long_replay_plays_to_its_end_and_is_reviewed_in_parts(tab):
    game = tab.start(board="/".join(["." * 30, "*" * 30] * 10), moves="reveal:0,0")
    for moves in [" ".join(["flag:0,1 unmark:0,1"] * 100)] * 3 + ["reveal:0,1"]:
        assert tab.page.request.post(f"{game}/moves", form={"moves": moves}, max_redirects=0)
    tab.page.goto(f"{game}/replay?move=598")
    tab.expect_move_count(598)
    tab.expect(tab.cell(0, 1)).to_have_attribute("data-state", "flag")
    tab.keyboard.press("Space")
    tab.expect_state("lost")
    tab.keyboard.press("Home")
    tab.expect(tab.cell(0, 0)).to_have_attribute("data-state", "covered")
    tab["#reviewing-prev"].click()
    tab.expect_text("#review-part", "Moves 251 to 500")


def test_the_focus_stays_on_the_buttons_at_either_end_of_a_long_review(tab):
    game = tab.start(board="/".join(["." * 30, "*" * 30] * 10), moves="reveal:0,0")
    for moves in [" ".join(["flag:0,1 unmark:0,1"] * 100)] * 2 + ["reveal:0,1"]:
        assert tab.page.request.post(f"{game}/moves", form={"moves": moves}, max_redirects=0)
    tab.page.goto(f"{game}/replay")
    tab.expect(tab["#review"]).to_be_visible()
    tab.expect(tab["#reviewing :focus"]).to_have_count(0)
    for pressed, left in [("next", "prev"), ("prev", "next")]:
        tab[f"#reviewing-{pressed}"].press("Enter")
        tab.expect(tab[f"#reviewing-{left}"]).to_be_visible()
        tab.expect(tab["#review"]).to_be_visible()
        tab.expect(tab[f"#reviewing-{left}"]).to_be_focused()


def test_the_copied_link_is_to_the_move_that_is_shown_during_playback(open_tab):
    tab = open_tab(permissions=["clipboard-read", "clipboard-write"])
    tab.page.clock.install()
    game = watch(tab)
    tab.page.goto(f"{game}/replay?move=0")
    tab.expect(tab["#comment"]).not_to_be_empty()
    tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 60)
    tab["#speed"].select_option("0.25")
    tab["#play"].click()
    while tab["#status"].get_attribute("data-moves") in "012":
        tab.page.clock.run_for(100)
    tab.expect_text("#play", "Pause")
    tab.page.get_by_role("button", name="Copy link to this move").click()
    tab.expect_text("#notice", "Copied")
    assert tab.page.evaluate("navigator.clipboard.readText()") == f"{game}/replay?move=3"


def corner_blunder(width, height):
    """The second move opens the last cell, which the first has proved to be a mine."""
    rows = ["." * width] * (height - 2) + ["." * (width - 3) + "***", "." * (width - 3) + "*.*"]
    moves = f"reveal:{width - 2},{height - 1} reveal:{width - 1},{height - 1}"
    return {"board": "/".join(rows), "moves": moves}


@pytest.mark.parametrize("window", [(1366, 625), (360, 640), (740, 360)])
def test_a_link_to_a_move_shows_its_cell_and_its_comment(open_tab, window):
    is_phone = window[0] < 900
    tab = open_tab(**screen(*window))

    def shows(x, y, words):
        tab.expect_text("#comment", words)
        tab.expect(tab.cell(x, y)).to_have_attribute("data-counted", "")
        for each in tab.cell(x, y), tab["#comment"], tab["#play"]:
            tab.expect(each).to_be_in_viewport(ratio=0.98)

    for width, height in (9, 9), (30, 16), (50, 50):
        game = tab.start(**corner_blunder(width, height))
        tab.page.goto(f"{game}/replay?move=1")
        shows(width - 1, height - 1, "Blunder")
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= window[0]
        tab["#only-notable"].uncheck()
        tab["#review [data-move='1'] a"].click()
        shows(width - 2, height - 1, "First click")
    for control in (
        tab["main :is(button, select, a, [type=range])"].filter(visible=True).all()
        if is_phone
        else []
    ):
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44, control


def test_without_javascript_a_move_can_be_chosen_and_reviewed(open_tab):
    tab = open_tab(java_script_enabled=False)
    tab.page.goto(tab.start(**corner_blunder(9, 9)) + "/replay?move=0")
    tab["#scrubber"].press("ArrowRight")
    tab.page.get_by_role("button", name="Show this move").click()
    tab.expect_move_count(1)
    tab.page.get_by_role("button", name="Go on with the review").click()
    tab.expect(tab["#review .reason"]).to_be_visible()


def test_a_tap_beside_the_downloads_closes_them_and_presses_nothing(phone):
    phone.page.goto(phone.start(board=THREE_MINES, moves=MOVES) + "/replay?move=0")
    phone["#download"].tap()
    beneath = phone["#open-menu"].bounding_box()
    phone.page.touchscreen.tap(beneath["x"] + 20, beneath["y"] + 20)
    phone.expect(phone["#downloads"]).to_be_hidden()
    phone.expect(phone["#download"]).to_be_focused()
    phone.expect(phone["#menu"]).to_be_hidden()


@pytest.mark.parametrize(
    ("button", "pop_up"), [("#download", "#downloads"), ("#open-menu", "#menu")]
)
def test_keys_in_a_pop_up_leave_the_replay_alone(phone, button, pop_up):
    phone.page.goto(phone.start(board=THREE_MINES, moves=MOVES) + "/replay?move=2")
    phone[button].press("Enter")
    for key in ("ArrowLeft", "ArrowRight", "Home", "End", "Space"):
        phone[f"{pop_up} a"].first.press(key)
        assert phone["#scrubber"].input_value() == "2"
    assert phone["#play[data-playing]"].count() == 0
    phone.keyboard.press("Escape")
    phone.expect(phone[pop_up]).to_be_hidden()


def test_the_downloads_open_and_close_without_script(open_tab):
    tab = open_tab(java_script_enabled=False)
    tab.page.goto(tab.start(board=THREE_MINES, moves=MOVES) + "/replay")
    tab["#download"].click()
    tab["#downloads .primary"].click()
    tab.expect(tab["#downloads"]).to_be_hidden()
