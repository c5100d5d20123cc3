"""The operator's page, on a phone."""

import pytest

from tests.support.browser.axe import find_violations
from tests.support.browser.screens import PHONE
from tests.support.operator import TOKEN


@pytest.fixture
def operator(open_tab):
    tab = open_tab(locale="nb-NO", **PHONE)
    tab.start(level="beginner", moves="reveal:4,4")
    tab.win_by_request()
    tab.page.request.post("/admin", form={"token": TOKEN})
    tab.page.goto("/admin")
    return tab


@pytest.mark.journey
def test_a_score_is_hidden_and_shown_again_and_the_message_can_be_closed(operator):
    operator.page.get_by_role("button", name="Skjul", exact=True).first.tap()
    operator.expect_text("#done", "Skjulte et resultat")
    assert find_violations(operator) == []
    assert operator[".score > .row"].first.evaluate("(e) => e.scrollWidth <= e.clientWidth")
    operator["#done"].get_by_role("button", name="Angre").tap()
    operator.expect_text("#done strong", "Angret")
    operator["#done"].get_by_role("button", name="Lukk").tap()
    operator.expect(operator["#done"]).to_be_hidden()
    operator.page.get_by_role("button", name="Skjul", exact=True).first.tap()
    operator.expect_text("#done[open]", "Skjulte et resultat")
    operator.keyboard.press("Escape")
    operator.expect(operator["#done"]).to_be_hidden()
