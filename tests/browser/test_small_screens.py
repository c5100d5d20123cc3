"""On a phone, what a page was asked for is on the screen and can be read."""

import pytest

from tests.support.browser.layout import expect_in_view, overlap
from tests.support.browser.screens import screen

UPRIGHT, SIDEWAYS = (360, 640), (740, 360)


@pytest.fixture
def open_phone(open_tab):
    return lambda size: open_tab(**screen(*size), locale="nb")


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
def test_new_codes_and_the_question_that_they_lead_to(open_phone, size):
    first, second = open_phone(size), open_phone(size)
    first.page.goto("/player/devices")
    first["#link button"].tap()
    expect_in_view(first, "#link-code", ".qr")
    first.wait_out_double_click()
    first["#recovery button"].tap()
    expect_in_view(first, "#recovery-code", "#recovery b", "[data-copy-from]")

    second.context.request.post("/games", form={"moves": "reveal:4,4"})
    second.page.goto(first["[data-copy-link]"].get_attribute("data-copy-link"))
    expect_in_view(second, ".player-name >> nth=0", "#joining b", "#joining .primary")
    second.page.goto("/player/devices")
    second["#code"].fill(first["#link-code"].text_content())
    second.keyboard.press("Enter")
    expect_in_view(second, ".player-name >> nth=0", "#joining b", "#joining .primary")


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
def test_a_hosts_code_and_countdown(open_phone, size):
    host = open_phone(size)
    url = host.context.request.post("/races", form={"level": "beginner"}).url
    host.page.goto(url)
    expect_in_view(host, "#start-round", "#race-code", "#race-qr")
    host["#name-join"].fill("x" * 99)
    host["#join-race"].tap()
    host.expect(host["#why-join .refusal"]).to_be_visible()
    host.expect(host["#name-join"]).to_be_in_viewport()
    host["#name-join"].fill("Ola")
    host["#join-race"].tap()
    host.expect_text("#race-members", "Ola")
    expect_in_view(host, "#start-round", "#race-code", "#race-qr")
    host["#start-round"].tap()
    expect_in_view(host, "#race-countdown")


def test_a_given_wide_board_says_where_to_begin_until_it_is_begun(open_phone):
    phone = open_phone(UPRIGHT)
    phone.start(board="/".join(["." * 30] * 15 + [".*" * 15]), start="0,15")
    expect_in_view(phone, "#hint", "#start", "#open-menu")
    frame = phone[".board-frame"].bounding_box()
    assert not overlap(phone["#hint"].bounding_box(), frame)
    phone["[data-start]"].tap()
    phone.expect_state("playing")
    phone["#flag-mode"].tap()
    assert phone[".board-frame"].bounding_box() == frame


def test_a_long_figure_has_room_on_its_card(open_phone):
    phone = open_phone(UPRIGHT)
    game = phone.start(moves="reveal:4,4")
    moves = " ".join(f"reveal:{x},{y}" for x, y in phone.find_cells("."))
    phone.context.request.post(f"{game}/moves", form={"moves": moves})
    phone.page.goto("/stats")
    speed = phone[".summary dt:text-is('3BV/s') + dd"]
    speed.evaluate("(figure) => { figure.textContent = '100,00' }")
    assert speed.evaluate("(figure) => figure.scrollWidth <= figure.parentElement.clientWidth")


def test_a_letter_leaves_its_number_free_in_the_smallest_cells(open_phone):
    phone = open_phone(UPRIGHT)
    rows = [row.ljust(30, "*") for row in (".*..*..", ".......", *[""] * 14)]
    moves = " ".join(f"reveal:{at}" for at in ("2,0", "2,1", "3,1", "3,0", "1,1", "4,1", "1,0"))
    phone.page.goto(phone.start(board="/".join(rows), moves=moves) + "/replay?move=6")
    covered = phone["[data-label][data-state=open]"].first.evaluate("""(cell) => {
        const letter = getComputedStyle(cell, "::before"), number = new Range();
        number.selectNodeContents(cell);
        const [box, digit] = [cell, number].map((each) => each.getBoundingClientRect());
        const end = box.left + parseFloat(letter.marginLeft) + parseFloat(letter.width);
        return (end - digit.left) / digit.width;
    }""")
    assert covered < 0.2


def test_a_hint_and_the_odds_leave_a_wide_board_and_the_menu_free(open_phone):
    phone = open_phone(UPRIGHT)
    phone.start(level="expert", no_guess="on", moves="reveal:4,4")
    phone["#ask-hint"].tap()
    phone["dialog[open] .primary"].tap()
    phone.expect(phone["proof-steps:defined"]).to_be_visible()
    for part in (".masthead", ".board-frame"):
        assert not overlap(phone["#hint"].bounding_box(), phone[part].bounding_box())
    phone.wait_out_double_click()
    phone["#close-hint"].tap()
    phone.expect(phone["[data-hint], #hint:not(:empty)"]).to_have_count(0)

    phone.page.set_viewport_size({"width": 640, "height": 360})
    phone["#show-odds"].tap()
    expect_in_view(phone, ".odds-legend >> nth=-1")
    assert not overlap(phone["#hint"].bounding_box(), phone["#board"].bounding_box())


@pytest.mark.parametrize("level", ["advanced", "expert"])
def test_the_whole_rule_of_a_variant_shows_before_the_first_move(open_phone, level):
    phone = open_phone(UPRIGHT)
    phone.page.goto(f"/new?level={level}&variant=knight")
    expect_in_view(phone, ".idle-info .variant")
    rule = phone[".idle-info .variant"].bounding_box()
    assert not overlap(rule, phone[".board-frame"].bounding_box())


def test_the_review_counts_rows_and_columns_as_the_board_is_drawn(open_phone):
    phone = open_phone(UPRIGHT)
    board = "/".join([".*" + "." * 28, "." * 30])
    phone.page.goto(phone.start(board=board, moves="reveal:0,0 reveal:1,0") + "/replay")
    drawn = """(note) => [...note.querySelectorAll("[data-turned]")]
        .map((number) => getComputedStyle(number, "::before").content)"""
    place = phone["#review .note"].last
    assert place.evaluate(drawn) == ['"2"', '"1"']
    phone.page.set_viewport_size({"width": 640, "height": 360})
    assert place.evaluate(drawn) == ["none", "none"]
