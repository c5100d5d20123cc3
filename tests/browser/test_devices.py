from datetime import datetime, timedelta

from tests.browser.test_access import faults
from tests.support.player import THREE_MINES


def press(table, name):
    table.page.get_by_role("button", name=name).click()


def test_a_phone_is_linked_by_its_address_and_finishes_the_laptops_game(table, phone):
    table.start(board=THREE_MINES, moves="reveal:1,0")
    table.page.goto("/player/devices")
    press(table, "Link another device")
    table.expect(table[".link-instructions h3"]).to_be_focused()
    assert faults(table, "classic") == []
    phone.page.goto(table["[data-copy-link]"].get_attribute("data-copy-link"))
    phone.says("#joining", "1 game")
    assert faults(phone, "classic") == []
    release = phone.hold_requests("**/player/join")
    for _ in range(2):
        press(phone, "Yes, that’s me")
    release()
    phone.says("#done", "This browser is linked")
    table.says("#done", "The other device is linked")
    table.expect(table["[data-device]"]).to_have_count(2)
    phone.page.goto("/")
    phone.shows(1, 0, "open")


def test_a_recovery_code_brings_a_player_back_without_javascript(sit_down):
    table = sit_down(java_script_enabled=False)
    game = table.start(board=THREE_MINES, moves="reveal:1,0")
    table.page.goto("/player/devices")
    press(table, "Make a recovery code")
    code = table["#recovery-code"].text_content()
    table.context.clear_cookies()
    table.page.goto("/player/join")
    table["#code"].fill(code.lower())
    table.keyboard.press("Enter")
    press(table, "Yes, that’s me")
    table.says("#done", "is linked")
    assert table.page.goto(game).ok


def test_a_game_that_is_open_ends_when_its_device_is_signed_out(table, phone):
    table.page.goto("/player/devices")
    press(table, "Link another device")
    phone.page.goto("/player/join")
    for code, answer in (
        ("wrong", "#refusal"),
        (table["#link-code"].text_content(), ".player-summaries"),
    ):
        phone["#code"].fill(code)
        phone.keyboard.press("Enter")
        phone.expect(phone[answer]).to_be_visible()
    press(phone, "Yes, that’s me")
    phone.says("#done", "is linked")
    assert phone.page.go_back().ok
    table.start(board=THREE_MINES, moves="reveal:1,0")
    phone.page.goto("/player/devices")
    phone["[data-device] button"].last.click()
    phone.says("#done", "That device is signed out")
    table.cell(0, 2).press("Enter")
    table.says(".refusal", "this browser signed out")
    table.expect(table["#clock"]).to_have_count(0)


def test_the_page_keeps_up_with_a_link_and_with_the_next_code(table, phone):
    phone.page.goto("/player/devices")
    press(phone, "Make a recovery code")
    phone.expect(phone["#recovery-code"]).to_be_visible()
    table.page.goto("/player/devices")
    press(table, "Link another device")
    table["[data-copy-link]"].focus()
    phone.page.request.post("/player/join", form={"code": table["#link-code"].text_content()})
    table.says("#done", "The other device is linked")
    table.expect(table["#linked"]).to_be_focused()
    table.says("#recovery", "Replace the recovery code")
    press(table, "Link another device")
    table.expect(table["#link-code"]).to_be_visible()
    table.expect(table["#done"]).to_be_empty()


def test_a_link_leaves_a_new_recovery_code_on_the_page(table, phone):
    table.page.goto("/player/devices")
    press(table, "Make a recovery code")
    code = table["#recovery-code"].text_content()
    press(table, "Link another device")
    phone.page.request.post("/player/join", form={"code": table["#link-code"].text_content()})
    table.says("#done", "The other device is linked")
    table.says("#recovery-code", code)


def test_signing_oneself_out_with_no_recovery_code_takes_a_second_press(table, phone):
    phone.page.goto("/player/devices")
    press(phone, "Link another device")
    table.page.request.post("/player/join", form={"code": phone["#link-code"].text_content()})
    phone.says("#done", "The other device is linked")
    own = phone["[data-device]"].first
    phone.expect(own.get_by_role("button")).to_have_count(0)
    own.get_by_text("Sign out", exact=True).click()
    phone.expect(own.get_by_text("only another of your devices")).to_be_visible()
    assert faults(phone, "classic") == []
    own.get_by_role("button").click()
    phone.says("#done", "This browser is signed out")


def test_so_does_signing_out_the_only_device(table):
    table.page.request.post("/player/recovery")
    table.page.goto("/player/devices")
    table["[data-device] summary"].press("Enter")
    table.expect(table.page.get_by_text("need your recovery code")).to_be_visible()
    press(table, "Sign out this browser")
    table.says("#done", "This browser is signed out")


def test_a_code_was_made_on_the_readers_own_day(sit_down):
    table = sit_down(timezone_id="Pacific/Kiritimati")  # Tomorrow, at noon UTC.
    table.page.request.post("/player/recovery")
    table.page.goto("/player/devices")
    made = datetime.fromisoformat(table["#recovery time"].get_attribute("datetime"))
    table.expect(table["#recovery time"]).to_have_text(f"{made + timedelta(hours=14):%Y-%m-%d}")


def test_signing_out_asks_first_also_right_after_the_recovery_code_is_made(table):
    table.start(board=THREE_MINES, moves="reveal:1,0")
    table.page.goto("/player/devices")
    press(table, "Sign out")
    table.says("#devices .refusal", "recovery code")
    press(table, "Make a recovery code")
    table.expect(table["#devices .refusal"]).to_have_count(0)
    table["[data-device] summary"].click()
    table.says("[data-device] details[open]", "Check that you still have it")
    table.expect(table["#recovery-code"]).to_be_visible()
    assert table.page.reload().ok
