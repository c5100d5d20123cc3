import pytest

from tests.support.player import THREE_MINES

pytestmark = pytest.mark.usefixtures("game")


@pytest.fixture
def game(tab):
    return tab.start(board=THREE_MINES)


def test_a_press_slides_and_opens_where_it_is_released(tab):
    tab.point_at(0, 0)
    tab.mouse.down()
    tab.expect_pressed((0, 0))
    tab.expect(tab["#restart .tense"]).to_be_visible()
    tab.point_at(1, 0)
    tab.expect_pressed((1, 0))
    tab.mouse.up()
    tab.expect_moves("reveal:1,0")
    tab.expect(tab["#restart .calm"]).to_be_visible()


def test_a_release_off_the_board_plays_nothing(tab):
    tab.point_at(0, 0)
    tab.mouse.down()
    tab.mouse.move(5, 500)
    tab.expect_pressed()
    tab.mouse.up()
    tab.expect_moves("")
    assert tab.page.evaluate("getSelection().toString()") == ""


def test_a_released_cell_stays_pressed_until_its_answer(tab):
    release = tab.hold_requests()
    tab.click(1, 0)
    tab.expect_pressed((1, 0))
    assert tab.style("#c-1-0", "borderTopColor") == "rgba(0, 0, 0, 0)"
    release()
    tab.expect_cell(1, 0, "open")
    tab.expect_pressed()


def test_a_flag_goes_down_on_the_press(tab):
    tab.point_at(0, 0)
    tab.mouse.down(button="right")
    tab.expect_move_count(1)
    tab.mouse.up(button="right")
    tab.expect_moves("flag:0,0")


def test_bare_events_play_and_real_presses_play_once(tab):
    tab.click(1, 0)
    tab.cell(3, 0).dispatch_event("click")
    tab.click(0, 0, "right")
    tab.cell(2, 0).dispatch_event("contextmenu")
    tab.expect_moves("reveal:1,0 reveal:3,0 flag:0,0 flag:2,0")


def test_there_is_no_dead_pixel_between_cells(tab):
    tab.click(1, 0)
    tab.expect_cell(1, 0, "open")
    box = tab.cell(1, 0).bounding_box()
    for across in (-1, -0.5, 0, 0.5, box["width"] - 0.5, box["width"]):
        tab.mouse.move(box["x"] + across, box["y"] + box["height"])
        tab.mouse.down()
        tab.expect(tab["[data-pressed]"]).not_to_have_count(0)
        tab.mouse.move(5, 500)
        tab.mouse.up()


def test_a_click_counts_though_its_row_is_replaced_under_it(tab):
    release = tab.hold_requests()
    tab.click(0, 2)
    tab.cell(1, 0).dispatch_event("click")
    tab.point_at(4, 1)
    tab.mouse.down()
    tab.context.request.post(f"{tab.page.url}/moves", form={"moves": "chord:0,0"})
    release()
    tab.expect_move_count(3)
    tab.expect_pressed((4, 1))
    tab.mouse.up()
    tab.expect_cell(4, 1, "open")
    tab.expect(tab.cell(4, 1)).to_be_focused()


@pytest.mark.parametrize("order", [("left", "right"), ("right", "left")])
def test_both_buttons_over_a_covered_cell_reveal_nothing(tab, order):
    tab.point_at(0, 0)
    tab.mouse.down()
    tab.mouse.down(button="right")
    for button in order:
        tab.mouse.up(button=button)
    tab.expect_moves("")


@pytest.mark.parametrize("buttons", [["left", "right"], ["middle"], ["left"]])
def test_a_chord_shows_its_neighbours_pressed(tab, buttons):
    tab.click(0, 1)
    tab.click(0, 0, "right")
    tab.expect_move_count(2)
    tab.point_at(0, 1)
    for button in buttons:
        tab.mouse.down(button=button)
    tab.expect_pressed((1, 0), (1, 1), (0, 2), (1, 2))
    for button in buttons:
        tab.mouse.up(button=button)
    tab.expect_moves("reveal:0,1 flag:0,0 chord:0,1")


def test_the_one_and_a_half_click(tab):
    tab.click(0, 1)
    tab.expect_cell(0, 1, "open")
    tab.point_at(0, 0)
    tab.mouse.down(button="right")
    tab.point_at(0, 1)
    tab.mouse.down()
    tab.mouse.up()
    tab.mouse.up(button="right")
    tab.expect_moves("reveal:0,1 flag:0,0 chord:0,1")


def test_ctrl_click_flags_once(tab):
    tab.keyboard.down("Control")
    tab.point_at(0, 0)
    tab.mouse.down()
    tab.cell(0, 0).dispatch_event("contextmenu")  # As a Mac sends.
    tab.mouse.up()
    tab.keyboard.up("Control")
    tab.expect_moves("flag:0,0")


def test_a_click_with_any_other_modifier_marks_too(tab):
    for key in ("Shift", "Meta", "Alt"):
        tab.cell(0, 0).click(modifiers=[key])
    tab.expect_moves("flag:0,0 unmark:0,0 flag:0,0")


def test_the_context_menu_never_opens_over_the_board(tab):
    opens = "e => e.dispatchEvent(new MouseEvent('contextmenu', {bubbles: true, cancelable: true}))"
    assert [tab[part].evaluate(opens) for part in ("#c-0-0", ".board-frame", ".brand")] == [
        False,
        False,
        True,
    ]


def test_a_flag_too_many_says_so(tab):
    for x in range(4):
        tab.click(x, 0, "right")
    tab.expect_text("#notice", "No flags left")
    tab.expect_cell(3, 0, "covered")


def test_the_face_gives_a_board_at_once_and_back_returns(tab):
    left = tab.start(level="expert", moves="reveal:4,4")
    tab.page.evaluate("window.sameDocument = true")
    release = tab.hold_requests()
    tab["#restart"].click()
    tab.expect(tab["#board [data-state=covered]"]).to_have_count(480)
    tab.expect_text("#flags-left", "99")
    tab.click(20, 9)
    release()
    tab.expect_cell(20, 9, "open")
    assert tab.game_url() != left
    tab.page.go_back()
    tab.expect(tab["#game"]).to_have_attribute("data-url", left.removeprefix(tab.server.url))
    tab.expect_cell(4, 4, "open")
    assert tab.page.evaluate("window.sameDocument")


def test_a_covered_board_is_the_one_that_the_server_would_draw(tab):
    tab.start(board=THREE_MINES, start="0,2")
    fresh = """() => [...document.querySelectorAll("#board [data-state]")].map((cell) =>
        [cell.textContent, cell.ariaLabel, Object.entries(cell.dataset).sort()])"""
    before = tab.page.evaluate(fresh)
    for x, y, button in [(0, 2, "left"), (4, 0, "right"), (0, 0, "left")]:
        tab.click(x, y, button)
    tab.expect_state("lost")
    tab.keyboard.press("F2")
    assert tab.page.evaluate(fresh) == before
    tab.expect(tab["#result"]).to_be_empty()


def test_settings_are_remembered(tab):
    tab.change_settings(
        theme="dark", cellSize="small", questionMarks=True, clickChords=False, spaceAtPointer=True
    )
    tab.page.reload()
    assert tab.cell(0, 0).bounding_box()["width"] == 20
    assert tab.style("html", "colorScheme") == "dark"
    tab.point_at(1, 0)
    tab.keyboard.press("Space")
    tab.expect_cell(1, 0, "open")
    tab.click(1, 0)
    for _ in range(3):
        tab.click(0, 0, "right")
    tab.expect_moves("reveal:1,0 flag:0,0 question:0,0 unmark:0,0")
