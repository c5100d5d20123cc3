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
