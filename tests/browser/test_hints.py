import pytest

from tests.support.servers import until

CHAIN = {"board": ".*..*../.......", "moves": "reveal:0,0 reveal:0,1 reveal:1,1 reveal:2,0"}


def test_the_first_hint_asks_before_it_unranks_the_game(table):
    table.start(level="expert", no_guess="on", moves="reveal:0,0")
    table.cell(0, 0).press("h")
    table.page.get_by_role("button", name="Play on without").click()
    table.expect(table.cell(0, 0)).to_be_focused()
    table.expect(table[".if-ranked"]).to_be_visible()
    table.keyboard.press("h")
    table.keyboard.press("Enter")
    table.says("#hint", "safe")
    table.expect(table[".if-unranked"]).to_be_visible()
    table.outwait_double_click()
    table["[data-hint=safe]"].first.click()
    table.expect(table["#hint"]).to_be_empty()
    table["#ask-hint"].click()
    table.says("#hint", "safe")
    table.keyboard.press("F2")
    table.expect(table["[data-hint], #hint:not(:empty)"]).to_have_count(0)


def test_a_hint_by_touch_outlasts_flagging_and_has_shapes(phone):
    phone.start(**CHAIN)
    phone["#ask-hint"].tap()
    phone.expect(phone["#hint"]).to_be_in_viewport(ratio=1)
    shape = "e => ['clipPath', 'borderRadius'].map((k) => getComputedStyle(e, '::after')[k])"
    assert phone["[data-hint=safe]"].first.evaluate(shape) != phone["#c-1-0"].evaluate(shape)
    phone["#flag-mode"].tap()
    phone.tap(1, 0)
    phone.has_logged(5)
    phone.says("#hint", "safe")


def test_the_odds_follow_the_game_until_they_are_switched_off(table):
    table.start(board="*....*.", moves="reveal:1,0")
    table["#show-odds"].click()
    table.expect(table.cell(0, 0)).to_have_accessible_name("covered, row 1, column 1; 50% risk")
    table.click(2, 0)
    table.expect(table.cell(0, 0)).to_have_attribute("data-percent", "100")
    table.keyboard.press("o")
    table.expect(table["[data-odds]"]).to_have_count(0)
    table.expect(table.cell(0, 0)).to_have_accessible_name("covered, row 1, column 1")


def test_refused_odds_hold_up_no_move_and_are_asked_for_again(table):
    table.start(board="*....*.", moves="reveal:1,0")
    table["#show-odds"].click()
    table.expect(table.cell(0, 0)).to_have_attribute("data-percent", "50")
    table.page.route("**/hint", lambda route: route.fulfill(status=503))
    table.click(2, 0)
    table.expect(table["[data-odds]"]).to_have_count(0)
    table.click(0, 0, "right")
    table.has_logged(3)
    table.page.unroute("**/hint")
    table.expect(table.cell(0, 0)).to_have_attribute("data-percent", "100")


def test_a_slow_deal_is_shown_and_one_too_dense_is_refused(table):
    dense = {"level": "custom", "width": 100, "height": 100, "mines": 4000, "variant": "negative"}
    table.start(no_guess="on", **dense)
    release = table.hold_requests()
    table.click(9, 9)
    table.says("#notice", "Dealing")
    table.expect(table["#clock"]).to_have_text("0")
    release()
    table.says("#notice", "Try fewer mines")
    table.is_in("ready")
    table.presses()


def test_a_proof_is_walked_by_letters_and_outlasts_a_move_that_opens_nothing(table):
    table.start(board=".*..*", moves="reveal:0,0 reveal:2,0")
    table["#ask-hint"].click()
    table.expect(table["proof-walk:defined"]).to_be_visible()
    table["#hint .letter"].first.hover()
    table.expect(table["[data-lit]"]).to_have_id("c-3-0")
    table.page.get_by_role("button", name="Next step").click()
    table.expect(table["[data-hint=reason]"]).to_have_id("c-2-0")
    table.expect(table.cell(0, 0)).to_have_accessible_name("1, row 1, column 1")
    table.click(2, 0)
    table.has_logged(3)
    table.expect(table.cell(2, 0)).to_have_attribute("data-label", "D")


def test_a_player_can_say_not_to_be_asked_again(table):
    table.start(level="expert", no_guess="on", moves="reveal:0,0")
    table.cell(0, 0).press("h")
    table["#stop-asking"].check()
    table["dialog[open] .primary"].click()
    table.says("#hint", "safe")
    table.start(level="expert", no_guess="on", moves="reveal:0,0")
    table.cell(0, 0).press("h")
    table.says("#hint", "safe")


@pytest.mark.parametrize("are_switched_off", [False, True])
def test_a_loss_after_the_odds_has_its_letters_on_the_board(table, are_switched_off):
    table.start(**CHAIN)
    table.cell(0, 0).press("o")
    table.expect(table["[data-odds]"].first).to_be_visible()
    if are_switched_off:
        table.keyboard.press("o")
    table.click(1, 0)
    table.says("#verdict", "provably a mine")
    letter = "e => getComputedStyle(e, '::after').content"
    until(lambda: table.cell(1, 0).evaluate(letter) == '"A"')
    assert table.style("[data-hint=reason] >> nth=0", "outlineStyle") == "dashed"


def test_a_letter_stays_inside_its_cell(phone):
    phone.start(**CHAIN)
    phone["#ask-hint"].tap()
    phone.expect(phone["proof-walk:defined"]).to_be_visible()
    corner = """(cell) => {
        const { top, left, content } = getComputedStyle(cell, "::before");
        return content !== "none" && [top, left].map((edge) => parseFloat(edge) + cell.clientTop);
    }"""
    assert until(lambda: phone["[data-hint=reason]"].first.evaluate(corner)) == [0, 0]
