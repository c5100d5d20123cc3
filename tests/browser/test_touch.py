import pytest

from tests.support.player import THREE_MINES


def test_a_game_is_won_by_touch_alone(phone):
    phone.page.goto("/")
    phone.tap(4, 4)
    mine = phone.find_cells("*")[0]
    phone["#flag-mode"].tap()
    phone.tap(*mine)
    phone.expect_cell(*mine, "flag")
    phone["#flag-mode"].tap()
    phone.win(phone.tap)
    phone["#to-result"].tap()
    phone.expect(phone["#name"]).to_be_in_viewport()


@pytest.mark.parametrize("system", ["iOS", "Android"])
def test_a_long_press_is_one_flag_and_a_buzz(phone, system):
    phone.start(board=THREE_MINES)
    phone.page.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => buzzes++; }")
    phone.touch("Start", phone.centre(0, 0))
    phone.expect_cell(0, 0, "flag")
    if system == "Android":
        phone.cell(0, 0).dispatch_event("contextmenu")
    phone.touch("End")
    phone.expect_moves("flag:0,0")
    assert phone.page.evaluate("[buzzes, getSelection().toString()]") == [1, ""]


def test_the_switch_swaps_tap_and_long_press(phone):
    phone.start(board=THREE_MINES)
    phone["#flag-mode"].tap()
    phone.tap(0, 0)
    phone.touch("Start", phone.centre(0, 1))
    phone.expect_pressed((0, 1))
    phone.touch("End")
    phone.expect_cell(0, 1, "open")
    phone.tap(0, 1)
    phone.expect_moves("flag:0,0 reveal:0,1 chord:0,1")


@pytest.mark.parametrize("slowly", [False, True])
@pytest.mark.parametrize("gesture", ["scroll", "pinch"])
def test_scrolling_and_pinching_play_nothing(phone, gesture, slowly):
    phone.start(level="expert")
    x, y = phone.centre(12, 8)
    phone.touch("Start", (x, y))
    if slowly:
        phone.touch("Move", (x, y - 2))
        phone.expect_cell(12, 8, "flag")
    second = [(x + 40, y + 40)] if gesture == "pinch" else []
    if second:
        phone.touch("Start", (x, y), *second)
    for distance in range(4, 80, 4):
        phone.touch("Move", (x, y - distance), *second)
    phone.touch("End")
    phone.expect_cell(12, 8, "covered")
    phone.expect_moves("")


@pytest.mark.parametrize(
    ("level", "size"), [("beginner", 39), ("intermediate", 22), ("advanced", 22), ("expert", 21)]
)
def test_every_preset_fits_a_phone_with_its_controls_in_view(phone, level, size):
    phone.start(level=level)
    board = phone["#board"].bounding_box()
    assert phone.cell(0, 0).bounding_box()["width"] == size
    assert 0 <= board["x"] <= 360 - board["width"]
    for top in (0, 10_000):
        phone.page.evaluate("top => scrollTo(0, top)", top)
        for part in ("#flags-left", "#clock", "#flag-mode"):
            phone.expect(phone[part]).to_be_in_viewport(ratio=1)


def test_arrows_follow_the_screen_when_expert_lies_on_its_side(phone):
    phone.start(level="expert")
    assert phone.centre(1, 0)[1] > phone.centre(0, 0)[1]
    phone.cell(0, 0).focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowRight"):
        phone.keyboard.press(key)
    phone.expect(phone.cell(2, 1)).to_be_focused()


def test_a_zoomed_board_scrolls_in_its_frame(phone):
    phone.start(level="expert")
    phone.change_settings(cellSize="huge")
    overflow = "e => e.scrollWidth - e.clientWidth"
    assert phone[".board-frame"].evaluate(overflow) > 400
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360
