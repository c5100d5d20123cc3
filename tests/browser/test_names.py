"""Names in a real browser: the form's offers, and the room that a name may take."""

from contextlib import closing
from sqlite3 import connect

import pytest

from tests.support.browser.axe import find_violations
from tests.support.browser.screens import PHONE, SMALL_PHONE

WIDE = "\u200d".join("😀" * 60)
TOWER = "a" + "\u0316\u0301" * 100


def test_a_typo_is_corrected_and_no_stored_name_widens_a_page(phone, open_tab, server):
    for _ in range(2):
        game = phone.start(level="intermediate", variant="negative", moves="reveal:4,4")
        phone.win_by_request()
    for name, box in ("Smaa", "#take-unnamed"), ("Sam", "#correct"):
        phone["#name"].fill(name)
        phone[box].check()
        phone["#name"].press("Enter")
        phone.expect_text("#named", f"Saved as {name}")
    phone.page.reload()
    phone["#playing-as"].click()
    for name in ("Sammy", "Sam"):
        phone["#name"].fill(name)
        phone["#name"].press("Enter")
        phone.expect_text("#playing-as", f"Playing as {name}.")
    phone.page.get_by_text("Correct or take off a name").click()
    phone.expect_text("#names h3", "Sam 2 wins")
    assert find_violations(phone) == []

    # Earlier releases accepted such a name.
    with closing(connect(server.database.removeprefix("sqlite:///"))) as database, database:
        database.execute("UPDATE scores SET name = ? WHERE name = 'Sam'", [WIDE + TOWER])
    for url in (game, "/player", "/scores?level=intermediate&variant=negative"):
        phone.page.goto(url)
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 360, url
    row = phone["#scores tr[aria-current]"].bounding_box()
    assert row["x"] + row["width"] <= 360
    stranger = open_tab(**PHONE)  # Only others see the name on a replay.
    stranger.page.goto(f"{game}/replay")
    assert stranger.page.evaluate("document.documentElement.scrollWidth") == 360
    phone.page.goto("/player")
    phone["#names .used-name"].last.get_by_role("button", name="Take the name off").click()
    phone.expect_text(".done", "taken off")


@pytest.mark.parametrize(("name", "answer"), [("Kari", "Saved as"), ("Kari" * 10, "too long")])
def test_the_answer_to_a_name_is_in_view_on_a_small_phone(open_tab, name, answer):
    phone = open_tab(**SMALL_PHONE)
    phone.start(moves="reveal:4,4")
    phone.win_by_request()
    phone["#name"].fill(name)
    phone["#name"].press("Enter")
    phone.expect_text("#named", answer)
    phone.expect(phone["#named"]).to_be_in_viewport(ratio=0.95)
