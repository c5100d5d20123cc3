import pytest

from tests.support.servers import wait_until

CHAIN = {"board": ".*..*../.......", "moves": "reveal:0,0 reveal:0,1 reveal:1,1 reveal:2,0"}


def test_the_first_hint_asks_before_it_unranks_the_game(tab):
    tab.start(level="expert", no_guess="on", moves="reveal:0,0")
    tab.cell(0, 0).press("h")
    tab.page.get_by_role("button", name="Play on without").click()
    tab.expect(tab.cell(0, 0)).to_be_focused()
    tab.expect(tab[".if-ranked"]).to_be_visible()
    tab.keyboard.press("h")
    tab.keyboard.press("Enter")
    tab.expect_text("#hint", "safe")
    tab.expect(tab[".if-unranked"]).to_be_visible()
    tab.wait_out_double_click()
    tab["[data-hint=safe]"].first.click()
    tab.expect(tab["#hint"]).to_be_empty()
    tab["#ask-hint"].click()
    tab.expect_text("#hint", "safe")
    tab.keyboard.press("F2")
    tab.expect(tab["[data-hint], #hint:not(:empty)"]).to_have_count(0)


def test_a_hint_by_touch_outlasts_flagging_and_has_shapes(phone):
    phone.start(**CHAIN)
    phone["#ask-hint"].tap()
    phone.expect(phone["#hint"]).to_be_in_viewport(ratio=1)
    shape = "e => ['clipPath', 'borderRadius'].map((k) => getComputedStyle(e, '::after')[k])"
    assert phone["[data-hint=safe]"].first.evaluate(shape) != phone["#c-1-0"].evaluate(shape)
    phone["#flag-mode"].tap()
    phone.tap(1, 0)
    phone.expect_move_count(5)
    phone.expect_text("#hint", "safe")


def test_the_odds_follow_the_game_until_they_are_switched_off(tab):
    tab.start(board="*....*.", moves="reveal:1,0")
    tab["#show-odds"].click()
    tab.expect(tab.cell(0, 0)).to_have_accessible_name("covered, row 1, column 1; 50% risk")
    tab.click(2, 0)
    tab.expect(tab.cell(0, 0)).to_have_attribute("data-percent", "100")
    tab.keyboard.press("o")
    tab.expect(tab["[data-odds]"]).to_have_count(0)
    tab.expect(tab.cell(0, 0)).to_have_accessible_name("covered, row 1, column 1")


def test_refused_odds_hold_up_no_move_and_are_asked_for_again(tab):
    tab.start(board="*....*.", moves="reveal:1,0")
    tab["#show-odds"].click()
    tab.expect(tab.cell(0, 0)).to_have_attribute("data-percent", "50")
    tab.page.route("**/hint", lambda route: route.fulfill(status=503))
    tab.click(2, 0)
    tab.expect(tab["[data-odds]"]).to_have_count(0)
    tab.click(0, 0, "right")
    tab.expect_move_count(3)
    tab.page.unroute("**/hint")
    tab.expect(tab.cell(0, 0)).to_have_attribute("data-percent", "100")


def test_a_slow_deal_is_shown_and_one_too_dense_is_refused(tab):
    dense = {"level": "custom", "width": 100, "height": 100, "mines": 4000, "variant": "negative"}
    tab.start(no_guess="on", **dense)
    release = tab.hold_requests()
    tab.click(9, 9)
    tab.expect_text("#notice", "Dealing")
    tab.expect(tab["#clock"]).to_have_text("0")
    release()
    tab.expect_text("#notice", "Try fewer mines")
    tab.expect_state("ready")
    tab.expect_pressed()


def test_a_proof_is_walked_by_letters_and_outlasts_a_move_that_opens_nothing(tab):
    tab.start(board=".*..*", moves="reveal:0,0 reveal:2,0")
    tab["#ask-hint"].click()
    tab.expect(tab["proof-steps:defined"]).to_be_visible()
    tab["#hint .letter"].first.hover()
    tab.expect(tab["[data-lit]"]).to_have_id("c-3-0")
    tab.page.get_by_role("button", name="Next step").click()
    tab.expect(tab["[data-hint=reason]"]).to_have_id("c-2-0")
    tab.expect(tab.cell(0, 0)).to_have_accessible_name("1, row 1, column 1")
    tab.click(2, 0)
    tab.expect_move_count(3)
    tab.expect(tab.cell(2, 0)).to_have_attribute("data-label", "D")


def test_a_player_can_say_not_to_be_asked_again(tab):
    tab.start(level="expert", no_guess="on", moves="reveal:0,0")
    tab.cell(0, 0).press("h")
    tab["#stop-asking"].check()
    tab["dialog[open] .primary"].click()
    tab.expect_text("#hint", "safe")
    tab.start(level="expert", no_guess="on", moves="reveal:0,0")
    tab.cell(0, 0).press("h")
    tab.expect_text("#hint", "safe")


@pytest.mark.parametrize("are_switched_off", [False, True])
def test_a_loss_after_the_odds_has_its_letters_on_the_board(tab, are_switched_off):
    tab.start(**CHAIN)
    tab.cell(0, 0).press("o")
    tab.expect(tab["[data-odds]"].first).to_be_visible()
    if are_switched_off:
        tab.keyboard.press("o")
    tab.click(1, 0)
    tab.expect_text("#verdict", "provably a mine")
    letter = "e => getComputedStyle(e, '::after').content"
    wait_until(lambda: tab.cell(1, 0).evaluate(letter) == '"A"')
    assert tab.style("[data-hint=reason] >> nth=0", "outlineStyle") == "dashed"


def test_a_letter_stays_inside_its_cell(phone):
    phone.start(**CHAIN)
    phone["#ask-hint"].tap()
    phone.expect(phone["proof-steps:defined"]).to_be_visible()
    corner = """(cell) => {
        const { top, left, content } = getComputedStyle(cell, "::before");
        return content !== "none" && [top, left].map((edge) => parseFloat(edge) + cell.clientTop);
    }"""
    assert wait_until(lambda: phone["[data-hint=reason]"].first.evaluate(corner)) == [0, 0]
