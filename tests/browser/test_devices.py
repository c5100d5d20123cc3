from datetime import datetime, timedelta

import pytest

from tests.support.browser.axe import find_violations
from tests.support.player import THREE_MINES


def press(tab, name):
    tab.page.get_by_role("button", name=name).click()


@pytest.mark.journey
def test_a_phone_is_linked_by_its_address_and_finishes_the_laptops_game(tab, phone):
    tab.start(board=THREE_MINES, moves="reveal:1,0")
    tab.page.goto("/player/devices")
    press(tab, "Link another device")
    tab.expect(tab[".link-instructions h3"]).to_be_focused()
    assert find_violations(tab) == []
    phone.page.goto(tab["[data-copy-link]"].get_attribute("data-copy-link"))
    phone.expect_text("#joining", "1 game")
    assert find_violations(phone) == []
    release = phone.hold_requests("**/player/join")
    for _ in range(2):
        press(phone, "Yes, that’s me")
    release()
    phone.expect_text("#done", "This browser is linked")
    tab.expect_text("#done", "The other device is linked")
    tab.expect(tab["[data-device]"]).to_have_count(2)
    phone.page.goto("/")
    phone.expect_cell(1, 0, "open")


def test_a_recovery_code_brings_a_player_back_without_javascript(open_tab):
    tab = open_tab(java_script_enabled=False)
    game = tab.start(board=THREE_MINES, moves="reveal:1,0")
    tab.page.goto("/player/devices")
    press(tab, "Make a recovery code")
    code = tab["#recovery-code"].text_content()
    tab.context.clear_cookies()
    tab.page.goto("/player/join")
    tab["#code"].fill(code.lower())
    tab.keyboard.press("Enter")
    press(tab, "Yes, that’s me")
    tab.expect_text("#done", "is linked")
    assert tab.page.goto(game).ok


def test_a_game_that_is_open_ends_when_its_device_is_signed_out(tab, phone):
    tab.page.goto("/player/devices")
    press(tab, "Link another device")
    phone.page.goto("/player/join")
    for code, answer in (
        ("wrong", "#refusal"),
        (tab["#link-code"].text_content(), ".player-summaries"),
    ):
        phone["#code"].fill(code)
        phone.keyboard.press("Enter")
        phone.expect(phone[answer]).to_be_visible()
    press(phone, "Yes, that’s me")
    phone.expect_text("#done", "is linked")
    assert phone.page.go_back().ok
    tab.start(board=THREE_MINES, moves="reveal:1,0")
    phone.page.goto("/player/devices")
    phone["[data-device] button"].last.click()
    phone.expect_text("#done", "That device is signed out")
    tab.cell(0, 2).press("Enter")
    tab.expect_text(".refusal", "This browser was signed out")
    tab.expect(tab["#clock"]).to_have_count(0)


def test_the_page_keeps_up_with_a_link_and_with_the_next_code(tab, phone):
    phone.page.goto("/player/devices")
    press(phone, "Make a recovery code")
    phone.expect(phone["#recovery-code"]).to_be_visible()
    tab.page.goto("/player/devices")
    press(tab, "Link another device")
    tab["[data-copy-link]"].focus()
    phone.page.request.post("/player/join", form={"code": tab["#link-code"].text_content()})
    tab.expect_text("#done", "The other device is linked")
    tab.expect(tab["#linked"]).to_be_focused()
    tab.expect_text("#recovery", "Replace the recovery code")
    press(tab, "Link another device")
    tab.expect(tab["#link-code"]).to_be_visible()
    tab.expect(tab["#done"]).to_be_empty()


def test_a_link_leaves_a_new_recovery_code_on_the_page(tab, phone):
    tab.page.goto("/player/devices")
    press(tab, "Make a recovery code")
    code = tab["#recovery-code"].text_content()
    press(tab, "Link another device")
    phone.page.request.post("/player/join", form={"code": tab["#link-code"].text_content()})
    tab.expect_text("#done", "The other device is linked")
    tab.expect_text("#recovery-code", code)


def test_signing_oneself_out_with_no_recovery_code_takes_a_second_press(tab, phone):
    phone.page.goto("/player/devices")
    press(phone, "Link another device")
    tab.page.request.post("/player/join", form={"code": phone["#link-code"].text_content()})
    phone.expect_text("#done", "The other device is linked")
    own = phone["[data-device]"].first
    phone.expect(own.get_by_role("button")).to_have_count(0)
    own.get_by_text("Sign out", exact=True).click()
    phone.expect(own.get_by_text("only another of your devices")).to_be_visible()
    assert find_violations(phone) == []
    own.get_by_label("I am sure").check()
    own.get_by_role("button").click()
    phone.expect_text("#done", "This browser is signed out")


def test_so_does_signing_out_the_only_device(tab):
    tab.page.request.post("/player/recovery")
    tab.page.goto("/player/devices")
    tab["[data-device] summary"].press("Enter")
    tab.expect(tab.page.get_by_text("need your recovery code")).to_be_visible()
    tab.page.get_by_label("I am sure").check()
    press(tab, "Sign out this browser")
    tab.expect_text("#done", "This browser is signed out")


def test_a_code_was_made_on_the_readers_own_day(open_tab):
    tab = open_tab(timezone_id="Pacific/Kiritimati")  # Tomorrow, at noon UTC.
    tab.page.request.post("/player/recovery")
    tab.page.goto("/player/devices")
    made = datetime.fromisoformat(tab["#recovery time"].get_attribute("datetime"))
    tab.expect(tab["#recovery time"]).to_have_text(f"{made + timedelta(hours=14):%Y-%m-%d}")


def test_signing_out_asks_first_also_right_after_the_recovery_code_is_made(tab):
    tab.start(board=THREE_MINES, moves="reveal:1,0")
    tab.page.goto("/player/devices")
    press(tab, "Sign out")
    tab.expect_text("#devices .refusal", "recovery code")
    press(tab, "Make a recovery code")
    tab.expect(tab["#devices .refusal"]).to_have_count(0)
    tab["[data-device] summary"].click()
    tab.expect_text("[data-device] details[open]", "Check that you still have it")
    tab.expect(tab["#recovery-code"]).to_be_visible()
    assert tab.page.reload().ok
