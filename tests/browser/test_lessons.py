import pytest

from tests.support.browser.screens import SMALL_PHONE

IN_VIEW = """() => {
  const side = document.querySelector(".side-panel");
  const talk = document.getElementById("talk").getBoundingClientRect();
  return scrollY === 0 && talk.bottom <= Math.min(side.getBoundingClientRect().bottom, innerHeight);
}"""


@pytest.mark.journey
def test_a_beginner_takes_the_first_lesson_on_a_phone(open_tab):
    phone = open_tab(**SMALL_PHONE)

    def reads(text):
        phone.expect_text("#talk", text)
        assert phone.page.evaluate(IN_VIEW)

    phone.page.goto("/")
    phone.page.get_by_role("link", name="Learn it here").tap()
    phone.page.wait_for_url("**/learn/first-game")
    phone.expect(phone.cell(0, 0)).to_have_attribute("tabindex", "0")
    phone.wait_out_double_click()
    reads("tap A")
    phone.tap(0, 0)
    reads("Put a flag on B")
    phone.expect(phone["#flag-mode"]).to_have_attribute("aria-pressed", "true")
    phone.page.locator("#talk .letter").nth(1).focus()
    phone.expect(phone.cell(2, 2)).to_have_attribute("data-lit", "")
    phone["#flag-mode"].tap()
    phone.tap(2, 2)
    reads("Flag it instead")
    phone.touch("Start", phone.centre(2, 2))
    phone.expect_cell(2, 2, "flag")
    phone.touch("End")
    reads("Open B")
    phone.tap(3, 2)
    reads("Your turn")
    phone.tap(4, 2)
    reads("called a chord")
    phone.expect(phone["#flag-mode"]).to_have_attribute("aria-pressed", "false")
    phone.tap(3, 2)
    reads("finish the board")
    phone.cell(4, 3).press("Enter")
    reads("You have cleared the board")
    phone.expect(phone.page.get_by_role("link", name="Next lesson")).to_be_focused()
    phone.page.goto("/learn")
    phone.expect_text(".course .done", "Your first game")
