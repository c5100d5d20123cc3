"""Keyboard layouts, translators, blocked cookies and forced dark modes."""

import pytest

from tests.support.player import THREE_MINES

# As a translator does: each text is changed, and wrapped in elements of its own.
TRANSLATE = """(isObedient) => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
        const { translate } = text.parentElement;
        if (!text.data.trim() || (isObedient && !translate)) continue;
        const font = document.createElement("font");
        font.append(translate ? `«${text.data}»` : text.data);
        text.replaceWith(font);
    }
}"""


@pytest.mark.parametrize(
    ("key", "code", "moves"),
    [
        ("а", "KeyF", "flag:0,0"),  # noqa: RUF001 (Russian)
        ("Φ", "KeyF", "flag:0,0"),
        ("ि", "KeyF", "flag:0,0"),
        ("f", "KeyY", "flag:0,0"),  # Dvorak
        ("u", "KeyF", ""),
        ("é", "KeyF", ""),
    ],
)
def test_letter_keys_work_in_any_layout(table, key, code, moves):
    table.start(board=THREE_MINES)
    table.cell(0, 0).focus()
    table.devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    table.has_played(moves)


@pytest.mark.parametrize("is_obedient", [True, False])
def test_the_counter_follows_on_a_translated_page(table, is_obedient):
    game = table.start(board=THREE_MINES, moves="reveal:1,0")
    table.page.evaluate(TRANSLATE, is_obedient)
    table.context.request.post(f"{game}/moves", form={"moves": "flag:2,0"})
    table.click(0, 1)
    table.expect(table["#flags-left"]).to_have_text("2")
    table.expect(table.cell(1, 0)).to_have_text("2")
    table.page.evaluate(TRANSLATE, is_obedient)
    table.click(0, 0, "right")
    table.has_logged(4)
    table.expect(table["#flags-left"]).to_have_text("1")


def test_flag_mode_and_copying_work_on_a_translated_page(phone):
    phone.context.grant_permissions(["clipboard-write"])
    phone.start(board=THREE_MINES, moves="reveal:1,0")
    phone.page.evaluate(TRANSLATE, True)
    phone["#flag-mode font"].tap()
    phone.expect(phone["#flag-mode"]).to_have_attribute("aria-pressed", "true")
    phone.cell(0, 0).press("Enter")
    phone.is_in("lost")
    phone.page.evaluate(TRANSLATE, True)
    phone["[data-copy-link] font"].tap()
    phone.says("#notice", "Copied")


@pytest.mark.parametrize("is_obedient", [True, False])
def test_pause_hint_and_odds_work_on_a_translated_page(table, is_obedient):
    def click_translated(button):
        table.page.evaluate(TRANSLATE, is_obedient)
        table[f"{button} font"].last.click()

    table.start(board="*....*.", moves="reveal:1,0")
    click_translated("#pause")
    table.is_in("paused")
    table.says("#pause", "Resume")
    click_translated("#pause")
    table.is_in("playing")
    table.says("#pause", "Pause")
    click_translated("#ask-hint")
    table.expect(table["#board [data-hint]"].first).to_be_visible()
    click_translated("#show-odds")
    table.expect(table.cell(0, 0)).to_have_attribute("data-percent", "50")
    click_translated("#show-odds")
    table.expect(table["#board [data-percent]"]).to_have_count(0)


def test_a_translated_notice_goes_away(table):
    table.page.clock.install()
    table.start(board="*../.../...", moves="flag:0,0")
    table.click(1, 0, "right")
    table.says("#notice", "No flags left")
    table.page.evaluate(TRANSLATE, True)
    table.page.clock.fast_forward(10_000)
    table.expect(table["#notice"]).to_be_empty()


def test_blocked_cookies_are_named_before_the_first_click(table):
    warning = table.page.get_by_text("needs a cookie")
    table.page.goto("/")
    table.expect(warning).to_be_hidden()
    assert [cookie["name"] for cookie in table.context.cookies()] == ["player"]
    table.devtools.send("Emulation.setDocumentCookieDisabled", {"disabled": True})
    table.page.reload()
    table.expect(warning).to_be_visible()


def test_a_refusal_for_want_of_the_cookie_names_it(table):
    table.start(board=THREE_MINES)
    table.context.clear_cookies()
    table.click(1, 0)
    table.says("#notice", "sent no cookie")


def test_forced_dark_modes_leave_the_board_alone(sit_down):
    table = sit_down(color_scheme="dark")  # Chrome darkens only for those who prefer it.
    table.start(board=THREE_MINES, moves="reveal:1,0 reveal:0,1")
    before = table["#board"].screenshot()
    table.devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert table["#board"].screenshot() == before
    table.expect(table["head meta[name=darkreader-lock]"]).to_have_count(1)
