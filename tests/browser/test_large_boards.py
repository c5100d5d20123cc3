"""A board that is larger than its frame shows the cells that the player needs."""

import pytest

from tests.support.browser.screens import SMALL_PHONE

SIDE = 32
CHAIN = ".*..*..", "......."


@pytest.fixture
def phone(open_tab):
    return open_tab(**SMALL_PHONE)


def board_ending_in(*corner):
    rows = ["." + "*" * (SIDE - 1)] + ["*" * SIDE] * (SIDE - 1 - len(corner))
    return "/".join([*rows, *(row.rjust(SIDE, "*") for row in corner)])


def scroll_away(phone):
    phone[".board-frame"].evaluate("frame => frame.scrollTo(0, 0)")


def sees(phone, selector):
    phone.expect(phone[f"#board {selector}"].first).to_be_attached()
    for cell in phone[f"#board {selector}"].all():
        phone.expect(cell).to_be_in_viewport(ratio=0.98)
    assert phone.page.evaluate("scrollY") == 0


def test_the_marked_start_is_in_view_however_the_board_came(phone):
    game = phone.start(board=board_ending_in(*CHAIN), start=f"{SIDE - 1},{SIDE - 1}")
    sees(phone, "[data-start]")
    for width, height in (640, 360), (360, 640):
        scroll_away(phone)
        phone.page.set_viewport_size({"width": width, "height": height})
        sees(phone, "[data-start]")
    phone.tap(SIDE - 1, SIDE - 1)
    phone.expect_state("playing")
    scroll_away(phone)
    phone["#restart"].tap()
    sees(phone, "[data-start]")
    phone.page.go_back()
    phone.expect(phone["#game"]).to_have_attribute("data-url", game[game.index("/games") :])
    phone.page.go_forward()
    sees(phone, "[data-start]")


def test_a_proof_shows_its_cells_when_it_comes_and_when_it_is_pressed(phone):
    left, top = SIDE - 7, SIDE - 2
    opened = (2, 0), (2, 1), (3, 1), (3, 0), (1, 1), (4, 1)
    moves = " ".join(f"reveal:{left + x},{top + y}" for x, y in opened)
    game = phone.start(board=board_ending_in(*CHAIN), moves=moves)
    phone["#show-odds"].tap()
    phone.expect(phone["[data-odds]"].first).to_be_attached()
    phone["#ask-hint"].tap()
    sees(phone, "[data-label]")
    for part in ".letter >> nth=0", "[data-turn='1']", "[data-turn='-1']", ".count >> nth=0":
        scroll_away(phone)
        phone[f"#hint {part}"].tap()
        sees(phone, "[data-label]")

    phone.context.request.post(f"{game}/moves", form={"moves": f"reveal:{left + 1},{top}"})
    phone.page.goto(game)
    sees(phone, "[data-label]")


def test_a_game_in_play_comes_back_where_it_can_go_on(phone):
    phone.start(board=board_ending_in(*CHAIN), moves=f"reveal:{SIDE - 1},{SIDE - 1}")
    sees(phone, "[data-state=open]")
    scroll_away(phone)
    phone.page.set_viewport_size({"width": 360, "height": 600})  # As when the address bar shows.
    phone.page.evaluate("new Promise((f) => requestAnimationFrame(() => requestAnimationFrame(f)))")
    phone.expect(phone.cell(0, 0)).to_be_in_viewport()


def test_flag_mode_waits_while_its_switch_gives_way_to_the_word_on_where_to_begin(phone):
    phone.page.goto("/")
    phone["#flag-mode"].tap()
    phone.start(board="/".join([".*." + "." * 27] * 16), start="0,0")
    phone.expect(phone["#flag-mode"]).to_be_hidden()
    phone.wait_out_double_click()
    phone.tap(0, 0)
    phone.expect_cell(0, 0, "open")
    phone.tap(1, 0)
    phone.expect_cell(1, 0, "flag")
