import pytest

from tests.support.player import THREE_MINES

pytestmark = pytest.mark.usefixtures("game")


@pytest.fixture
def game(table):
    return table.start(board=THREE_MINES)


def test_a_press_slides_and_opens_where_it_is_released(table):
    table.point_at(0, 0)
    table.mouse.down()
    table.presses((0, 0))
    table.expect(table["#restart .tense"]).to_be_visible()
    table.point_at(1, 0)
    table.presses((1, 0))
    table.mouse.up()
    table.has_played("reveal:1,0")
    table.expect(table["#restart .calm"]).to_be_visible()


def test_a_release_off_the_board_plays_nothing(table):
    table.point_at(0, 0)
    table.mouse.down()
    table.mouse.move(5, 500)
    table.presses()
    table.mouse.up()
    table.has_played("")
    assert table.page.evaluate("getSelection().toString()") == ""


def test_a_released_cell_stays_pressed_until_its_answer(table):
    release = table.hold_requests()
    table.click(1, 0)
    table.presses((1, 0))
    assert table.style("#c-1-0", "borderTopColor") == "rgba(0, 0, 0, 0)"
    release()
    table.shows(1, 0, "open")
    table.presses()


def test_a_flag_goes_down_on_the_press(table):
    table.point_at(0, 0)
    table.mouse.down(button="right")
    table.has_logged(1)
    table.mouse.up(button="right")
    table.has_played("flag:0,0")


def test_bare_events_play_and_real_presses_play_once(table):
    table.click(1, 0)
    table.cell(3, 0).dispatch_event("click")
    table.click(0, 0, "right")
    table.cell(2, 0).dispatch_event("contextmenu")
    table.has_played("reveal:1,0 reveal:3,0 flag:0,0 flag:2,0")


def test_there_is_no_dead_pixel_between_cells(table):
    table.click(1, 0)
    table.shows(1, 0, "open")
    box = table.cell(1, 0).bounding_box()
    for across in (-1, -0.5, 0, 0.5, box["width"] - 0.5, box["width"]):
        table.mouse.move(box["x"] + across, box["y"] + box["height"])
        table.mouse.down()
        table.expect(table["[data-pressed]"]).not_to_have_count(0)
        table.mouse.move(5, 500)
        table.mouse.up()


def test_a_click_counts_though_its_row_is_replaced_under_it(table):
    release = table.hold_requests()
    table.click(0, 2)
    table.cell(1, 0).dispatch_event("click")
    table.point_at(4, 1)
    table.mouse.down()
    table.context.request.post(f"{table.page.url}/moves", form={"moves": "chord:0,0"})
    release()
    table.has_logged(3)
    table.presses((4, 1))
    table.mouse.up()
    table.shows(4, 1, "open")
    table.expect(table.cell(4, 1)).to_be_focused()


@pytest.mark.parametrize("order", [("left", "right"), ("right", "left")])
def test_both_buttons_over_a_covered_cell_reveal_nothing(table, order):
    table.point_at(0, 0)
    table.mouse.down()
    table.mouse.down(button="right")
    for button in order:
        table.mouse.up(button=button)
    table.has_played("")


@pytest.mark.parametrize("buttons", [["left", "right"], ["middle"], ["left"]])
def test_a_chord_shows_its_neighbours_pressed(table, buttons):
    table.click(0, 1)
    table.click(0, 0, "right")
    table.has_logged(2)
    table.point_at(0, 1)
    for button in buttons:
        table.mouse.down(button=button)
    table.presses((1, 0), (1, 1), (0, 2), (1, 2))
    for button in buttons:
        table.mouse.up(button=button)
    table.has_played("reveal:0,1 flag:0,0 chord:0,1")


def test_the_one_and_a_half_click(table):
    table.click(0, 1)
    table.shows(0, 1, "open")
    table.point_at(0, 0)
    table.mouse.down(button="right")
    table.point_at(0, 1)
    table.mouse.down()
    table.mouse.up()
    table.mouse.up(button="right")
    table.has_played("reveal:0,1 flag:0,0 chord:0,1")


def test_ctrl_click_flags_once(table):
    table.keyboard.down("Control")
    table.point_at(0, 0)
    table.mouse.down()
    table.cell(0, 0).dispatch_event("contextmenu")  # As a Mac sends.
    table.mouse.up()
    table.keyboard.up("Control")
    table.has_played("flag:0,0")


def test_the_context_menu_never_opens_over_the_board(table):
    opens = "e => e.dispatchEvent(new MouseEvent('contextmenu', {bubbles: true, cancelable: true}))"
    assert [table[part].evaluate(opens) for part in ("#c-0-0", ".board-frame", ".brand")] == [
        False,
        False,
        True,
    ]


def test_a_flag_too_many_says_so(table):
    for x in range(4):
        table.click(x, 0, "right")
    table.says("#notice", "No flags left")
    table.shows(3, 0, "covered")


def test_the_face_gives_a_board_at_once_and_back_returns(table):
    left = table.start(level="expert", moves="reveal:4,4")
    table.page.evaluate("window.sameDocument = true")
    release = table.hold_requests()
    table["#restart"].click()
    table.expect(table["#board [data-state=covered]"]).to_have_count(480)
    table.says("#flags-left", "99")
    table.click(20, 9)
    release()
    table.shows(20, 9, "open")
    assert table.game_url() != left
    table.page.go_back()
    table.expect(table["#game"]).to_have_attribute("data-url", left.removeprefix(table.server.url))
    table.shows(4, 4, "open")
    assert table.page.evaluate("window.sameDocument")


def test_a_covered_board_is_the_one_that_the_server_would_draw(table):
    table.start(board=THREE_MINES, start="0,2")
    fresh = """() => [...document.querySelectorAll("#board [data-state]")].map((cell) =>
        [cell.textContent, cell.ariaLabel, Object.entries(cell.dataset).sort()])"""
    before = table.page.evaluate(fresh)
    for x, y, button in [(0, 2, "left"), (4, 0, "right"), (0, 0, "left")]:
        table.click(x, y, button)
    table.is_in("lost")
    table.keyboard.press("F2")
    assert table.page.evaluate(fresh) == before
    table.expect(table["#result"]).to_be_empty()


def test_settings_are_remembered(table):
    table.prefer(
        theme="dark", cellSize="small", questionMarks=True, clickChords=False, spaceAtPointer=True
    )
    table.page.reload()
    assert table.cell(0, 0).bounding_box()["width"] == 20
    assert table.style("html", "colorScheme") == "dark"
    table.point_at(1, 0)
    table.keyboard.press("Space")
    table.shows(1, 0, "open")
    table.click(1, 0)
    for _ in range(3):
        table.click(0, 0, "right")
    table.has_played("reveal:1,0 flag:0,0 question:0,0 unmark:0,0")
