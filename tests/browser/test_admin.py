"""The operator's page, on a phone."""

import pytest

from tests.browser.conftest import PHONE, SEEDED_APP
from tests.browser.test_accessibility import faults
from tests.support.operator import TOKEN
from tests.support.servers import Server


@pytest.fixture
def operator(open_tab, tmp_path):
    with Server(f"sqlite:///{tmp_path / 'db'}", SEEDED_APP, ADMIN_TOKEN=TOKEN) as server:
        tab = open_tab(server, locale="nb-NO", **PHONE)
        tab.start(level="beginner", moves="reveal:4,4")
        tab.win()
        tab.page.request.post("/admin", form={"token": TOKEN})
        tab.page.goto("/admin")
        yield tab


def test_a_score_is_hidden_and_shown_again_and_the_message_can_be_closed(operator):
    operator.page.get_by_role("button", name="Skjul", exact=True).first.tap()
    operator.expect_text("#done", "Skjulte et resultat")
    assert faults(operator, "classic") == []
    assert operator[".score > .row"].first.evaluate("(e) => e.scrollWidth <= e.clientWidth")
    operator["#done"].get_by_role("button", name="Angre").tap()
    operator.expect_text("#done strong", "Angret")
    operator["#done"].get_by_role("button", name="Lukk").tap()
    operator.expect(operator["#done"]).to_be_hidden()
    operator.page.get_by_role("button", name="Skjul", exact=True).first.tap()
    operator.expect_text("#done[open]", "Skjulte et resultat")
    operator.keyboard.press("Escape")
    operator.expect(operator["#done"]).to_be_hidden()
