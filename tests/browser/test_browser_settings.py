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
def test_letter_keys_work_in_any_layout(tab, key, code, moves):
    tab.start(board=THREE_MINES)
    tab.cell(0, 0).focus()
    tab.press_key(key, code)
    tab.expect_moves(moves)


@pytest.mark.parametrize("is_obedient", [True, False])
def test_the_counter_follows_on_a_translated_page(tab, is_obedient):
    game = tab.start(board=THREE_MINES, moves="reveal:1,0")
    tab.page.evaluate(TRANSLATE, is_obedient)
    tab.context.request.post(f"{game}/moves", form={"moves": "flag:2,0"})
    tab.click(0, 1)
    tab.expect(tab["#flags-left"]).to_have_text("2")
    tab.expect(tab.cell(1, 0)).to_have_text("2")
    tab.page.evaluate(TRANSLATE, is_obedient)
    tab.click(0, 0, "right")
    tab.expect_move_count(4)
    tab.expect(tab["#flags-left"]).to_have_text("1")


def test_flag_mode_and_copying_work_on_a_translated_page(phone):
    phone.context.grant_permissions(["clipboard-write"])
    phone.start(board=THREE_MINES, moves="reveal:1,0")
    phone.page.evaluate(TRANSLATE, True)
    phone["#flag-mode font"].tap()
    phone.expect(phone["#flag-mode"]).to_have_attribute("aria-pressed", "true")
    phone.cell(0, 0).press("Enter")
    phone.expect_state("lost")
    phone.page.evaluate(TRANSLATE, True)
    phone["[data-copy-link] font"].tap()
    phone.expect_text("#notice", "Copied")


@pytest.mark.parametrize("is_obedient", [True, False])
def test_pause_hint_and_odds_work_on_a_translated_page(tab, is_obedient):
    def click_translated(button):
        tab.page.evaluate(TRANSLATE, is_obedient)
        tab[f"{button} font"].last.click()

    tab.start(board="*....*.", moves="reveal:1,0")
    click_translated("#pause")
    tab.expect_state("paused")
    tab.expect_text("#pause", "Resume")
    click_translated("#pause")
    tab.expect_state("playing")
    tab.expect_text("#pause", "Pause")
    click_translated("#ask-hint")
    tab.expect(tab["#board [data-hint]"].first).to_be_visible()
    click_translated("#show-odds")
    tab.expect(tab.cell(0, 0)).to_have_attribute("data-percent", "50")
    click_translated("#show-odds")
    tab.expect(tab["#board [data-percent]"]).to_have_count(0)


def test_a_translated_notice_goes_away(tab):
    tab.page.clock.install()
    tab.start(board="*../.../...", moves="flag:0,0")
    tab.click(1, 0, "right")
    tab.expect_text("#notice", "No flags left")
    tab.page.evaluate(TRANSLATE, True)
    tab.page.clock.fast_forward(10_000)
    tab.expect(tab["#notice"]).to_be_empty()


def test_blocked_cookies_are_named_before_the_first_click(tab):
    warning = tab.page.get_by_text("needs a cookie")
    tab.page.goto("/")
    tab.expect(warning).to_be_hidden()
    assert [cookie["name"] for cookie in tab.context.cookies()] == ["player"]
    tab.devtools.send("Emulation.setDocumentCookieDisabled", {"disabled": True})
    tab.page.reload()
    tab.expect(warning).to_be_visible()


def test_a_refusal_for_want_of_the_cookie_names_it(tab):
    tab.start(board=THREE_MINES)
    tab.context.clear_cookies()
    tab.click(1, 0)
    tab.expect_text("#notice", "sent no cookie")


def test_forced_dark_modes_leave_the_board_alone(open_tab):
    tab = open_tab(color_scheme="dark")  # Chrome darkens only for those who prefer it.
    tab.start(board=THREE_MINES, moves="reveal:1,0 reveal:0,1")
    before = tab["#board"].screenshot()
    tab.devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert tab["#board"].screenshot() == before
    tab.expect(tab["head meta[name=darkreader-lock]"]).to_have_count(1)
