import re

import pytest

from tests.support.player import THREE_MINES

MOVES = "reveal:1,0 flag:1,1 question:4,2 reveal:0,2 unmark:1,1 flag:3,0 reveal:0,0"
# Only the script walks a proof, and adds remarks to the names of the cells that it letters.
BOARD = """() => [...document.querySelectorAll("#board [data-state], #status span")].map((each) => [
    each.textContent,
    each.dataset.label ? each.ariaLabel.split("; ")[0] : each.ariaLabel,
    each.dataset.state,
    "exploded" in each.dataset,
])"""


def watch(table):
    game = table.start(board=THREE_MINES, moves=MOVES)
    table.page.get_by_role("link", name="Replay").click()
    table.expect(table["#review"]).to_be_visible()
    table.has_logged(0)
    table.page.wait_for_load_state()  # The review can come before the script that takes keys.
    table.keyboard.press("End")
    return game


def test_a_loss_is_explained_with_a_link_to_the_moment(table):
    table.start(board="*...", moves="reveal:1,0")
    table.page.route("**/verdict", lambda route: route.fulfill(status=503), times=1)
    table.click(0, 0)
    table.says("#verdict", "A safe cell was available")
    table.expect(table["#board [data-label=A]"]).to_have_id("c-0-0")
    table["#verdict a"].click()
    table.expect(table["[data-hint=safe]"]).to_have_id("c-3-0")
    table.says("#comment", "Needless guess")
    table["#comment .letter"].first.hover()
    table.expect(table["[data-lit]"]).to_have_id("c-3-0")
    table["#back"].click()
    table.expect(table["#board [data-label], #board [data-hint]"]).to_have_count(0)


def test_a_verdict_that_comes_after_a_restart_leaves_the_new_board_alone(table):
    table.start(board="*...", moves="reveal:1,0")
    held = []
    table.page.route("**/verdict", lambda route: held.append(route))
    with table.page.expect_request("**/verdict"):
        table.click(0, 0)
    table["#restart"].click()
    table.is_in("ready")
    with table.page.expect_request_finished(lambda request: request.url.endswith("/verdict")):
        held[0].continue_()
    table.click(1, 0)
    table.is_in("playing")
    table.shows(0, 0, "covered")


def test_stepping_back_shows_what_the_server_would_draw(table, sit_down):
    game, plain = watch(table), sit_down(java_script_enabled=False)
    for move in range(6, -1, -1):
        table.keyboard.press("ArrowLeft")
        table.has_logged(move)
        plain.page.goto(f"{game}/replay?move={move}")
        assert table.page.evaluate(BOARD) == plain.page.evaluate(BOARD)


def test_playing_scrubbing_and_the_address(table):
    watch(table)
    table["#speed"].select_option("8")
    box = table["#scrubber"].bounding_box()
    table.mouse.click(box["x"] + 2, box["y"] + box["height"] / 2)
    table.has_logged(0)
    table.expect(table.page).to_have_url(re.compile(r"move=0$"))
    table.keyboard.press("Space")
    table.is_in("lost")
    table.says("#play", "Play")
    table["#review [data-move='4'] a"].click()
    table.has_logged(3)


def test_a_replay_by_touch(phone):
    watch(phone)
    phone["#back"].tap()
    phone.has_logged(6)
    phone["#play"].tap()
    phone.has_logged(7)


def test_a_copied_link_gives_someone_else_the_board(sit_down):
    table, friend = sit_down(permissions=["clipboard-read", "clipboard-write"]), sit_down()
    table.start(board=THREE_MINES, moves=MOVES)
    table.page.get_by_role("button", name="Copy board link").click()
    table.says("#notice", "Copied")
    friend.page.goto(table.page.evaluate("navigator.clipboard.readText()"))
    friend["[data-start]"].click()
    friend.expect(friend.cell(1, 0)).to_have_text("2")
    table.page.get_by_role("button", name="Play this board").click()
    table.expect(table["[data-start]"]).to_have_id("c-1-0")


def test_the_daily_board_from_its_page_to_deleting_it_all(phone):
    phone.page.goto("/daily")
    phone.page.get_by_role("button", name="Play today’s board").tap()
    phone.says("#hint", "one attempt")
    phone.page.wait_for_load_state()
    phone.outwait_double_click()
    phone["#board [data-start]"].tap()
    phone.is_in("playing")
    phone.expect(phone["#hint"]).to_be_empty()
    phone.cell(*phone.cells_holding("*")[0]).tap()
    phone["#to-result"].tap()
    phone.page.get_by_role("link", name="Share the result").tap()
    phone.says("#share", "lost")
    phone["#open-menu"].tap()
    phone.page.get_by_role("link", name="You", exact=True).tap()
    phone.says("#history", "Daily board")
    phone.page.get_by_text("Delete all my data").tap()
    phone.page.get_by_label("I am sure").tap()
    phone.page.get_by_role("button", name="Delete everything").tap()
    phone.says("main", "has been deleted")


def test_a_large_board_scrolls_to_the_moment(table):
    board = "/".join([".*" * 40] * 80)
    table.start(board=board, moves="reveal:70,70 reveal:78,75 reveal:77,76")
    table["#verdict a"].click()
    table.expect(table.cell(77, 76)).to_be_in_viewport()


def test_a_long_replay_plays_to_its_end_and_is_reviewed_in_parts(table):
    game = table.start(board="/".join(["." * 30, "*" * 30] * 10), moves="reveal:0,0")
    for moves in [" ".join(["flag:0,1 unmark:0,1"] * 100)] * 3 + ["reveal:0,1"]:
        assert table.page.request.post(f"{game}/moves", form={"moves": moves}, max_redirects=0)
    table.page.goto(f"{game}/replay?move=598")
    table.has_logged(598)
    table.expect(table.cell(0, 1)).to_have_attribute("data-state", "flag")
    table.keyboard.press("Space")
    table.is_in("lost")
    table.keyboard.press("Home")
    table.expect(table.cell(0, 0)).to_have_attribute("data-state", "covered")
    table["#review-earlier"].click()
    table.says("#review-part", "Moves 251 to 500")


def test_the_focus_stays_on_the_buttons_at_either_end_of_a_long_review(table):
    game = table.start(board="/".join(["." * 30, "*" * 30] * 10), moves="reveal:0,0")
    for moves in [" ".join(["flag:0,1 unmark:0,1"] * 100)] * 2 + ["reveal:0,1"]:
        assert table.page.request.post(f"{game}/moves", form={"moves": moves}, max_redirects=0)
    table.page.goto(f"{game}/replay")
    table.expect(table["#review"]).to_be_visible()
    table.expect(table["#reviewing :focus"]).to_have_count(0)
    for pressed, left in [("later", "earlier"), ("earlier", "later")]:
        table[f"#review-{pressed}"].press("Enter")
        table.expect(table[f"#review-{left}"]).to_be_visible()
        table.expect(table["#review"]).to_be_visible()
        table.expect(table[f"#review-{left}"]).to_be_focused()


def test_the_copied_link_is_to_the_move_that_is_shown_during_playback(sit_down):
    table = sit_down(permissions=["clipboard-read", "clipboard-write"])
    table.page.clock.install()
    game = watch(table)
    table.page.goto(f"{game}/replay?move=0")
    table.expect(table["#comment"]).not_to_be_empty()
    table.page.clock.pause_at(table.page.evaluate("Date.now()") / 1000 + 60)
    table["#speed"].select_option("0.25")
    table["#play"].click()
    while table["#status"].get_attribute("data-moves") in "012":
        table.page.clock.run_for(100)
    table.says("#play", "Pause")
    table.page.get_by_role("button", name="Copy link to this move").click()
    table.says("#notice", "Copied")
    assert table.page.evaluate("navigator.clipboard.readText()") == f"{game}/replay?move=3"


def corner_blunder(width, height):
    """The second move opens the last cell, which the first has proved to be a mine."""
    rows = ["." * width] * (height - 2) + ["." * (width - 3) + "***", "." * (width - 3) + "*.*"]
    moves = f"reveal:{width - 2},{height - 1} reveal:{width - 1},{height - 1}"
    return {"board": "/".join(rows), "moves": moves}


@pytest.mark.parametrize("window", [(1366, 625), (1920, 950), (360, 640), (390, 844), (740, 360)])
def test_a_link_to_a_move_shows_its_cell_and_its_comment(sit_down, window):
    is_phone = window[0] < 900
    size = {"width": window[0], "height": window[1]}
    table = sit_down(viewport=size, has_touch=is_phone, is_mobile=is_phone)

    def shows(x, y, words):
        table.says("#comment", words)
        table.expect(table.cell(x, y)).to_have_attribute("data-counted", "")
        for each in table.cell(x, y), table["#comment"], table["#play"]:
            table.expect(each).to_be_in_viewport(ratio=0.98)

    for width, height in (9, 9), (30, 16), (50, 50):
        game = table.start(**corner_blunder(width, height))
        table.page.goto(f"{game}/replay?move=1")
        shows(width - 1, height - 1, "Blunder")
        assert table.page.evaluate("document.documentElement.scrollWidth") <= window[0]
        table["#only-notable"].uncheck()
        table["#review [data-move='1'] a"].click()
        shows(width - 2, height - 1, "First click")
    for control in (
        table["main :is(button, select, a, [type=range])"].filter(visible=True).all()
        if is_phone
        else []
    ):
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44, control


def test_without_javascript_a_move_can_be_chosen_and_reviewed(sit_down):
    table = sit_down(java_script_enabled=False)
    table.page.goto(table.start(**corner_blunder(9, 9)) + "/replay?move=0")
    table["#scrubber"].press("ArrowRight")
    table.page.get_by_role("button", name="Show this move").click()
    table.has_logged(1)
    table.page.get_by_role("button", name="Go on with the review").click()
    table.expect(table["#review .reason"]).to_be_visible()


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


def test_the_downloads_open_and_close_without_script(sit_down):
    table = sit_down(java_script_enabled=False)
    table.page.goto(table.start(board=THREE_MINES, moves=MOVES) + "/replay")
    table["#download"].click()
    table["#downloads .primary"].click()
    table.expect(table["#downloads"]).to_be_hidden()
