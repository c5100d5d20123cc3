"""Flag mode and the settings: they last, and every way of playing follows them."""

from contextlib import suppress

import pytest

from tests.support.player import THREE_MINES
from tests.support.servers import wait_until


def is_flag_mode(tab, is_on):
    tab.expect(tab["#flag-mode"]).to_have_attribute("aria-pressed", str(is_on).lower())


def test_flag_mode_survives_reload_start_and_back(phone):
    phone.start(board="*.*/.../...", moves="reveal:1,0")
    phone["#flag-mode"].tap()
    phone.page.reload()
    phone.tap(0, 0)
    phone.expect_cell(0, 0, "flag")
    phone["#start"].tap()
    phone.expect_state("ready")
    is_flag_mode(phone, True)
    phone.page.go_back()
    phone.expect_state("playing")
    is_flag_mode(phone, True)
    phone["#flag-mode"].tap()
    phone.page.reload()
    is_flag_mode(phone, False)


def test_flag_mode_is_off_while_its_switch_is_hidden(phone):
    phone.start(board=THREE_MINES)
    phone["#flag-mode"].tap()
    phone["#flag-mode"].evaluate("button => button.style.display = 'none'")
    phone.tap(1, 0)
    phone.expect_moves("reveal:1,0")


def allow_caching(route):
    """Chromium keeps no `no-store` page once a cookie is renewed. Other browsers may."""
    answer = route.fetch()
    route.fulfill(response=answer, headers={**answer.headers, "cache-control": "no-cache"})


@pytest.mark.parametrize("is_cached", [False, True])
def test_settings_changed_on_another_page_hold_after_back(request, open_tab, is_cached):
    tab = open_tab(browser=request.getfixturevalue("caching_browser") if is_cached else None)
    if is_cached:
        tab.page.route("**/games/*", allow_caching)
    tab.start(board=THREE_MINES)
    tab.change_settings(cellSize="large")
    tab.page.evaluate("window.wasCached = true")
    tab.page.get_by_role("link", name="Learn", exact=True).click()
    tab.page.wait_for_url("**/learn")
    tab.change_settings(theme="dark", cellSize="small", questionMarks=True)
    # Playwright's locators lose track of a page that comes out of the cache.
    tab.page.evaluate("history.back()")

    def evaluate(expression):
        answer = tab.devtools.send(
            "Runtime.evaluate", {"expression": expression, "returnByValue": True}
        )
        return answer["result"].get("value")

    def is_back():
        from playwright.sync_api import Error

        with suppress(Error):  # Between two pages there is none to ask.
            return evaluate("!!window.board && document.readyState === 'complete'")

    wait_until(is_back)
    assert evaluate("'wasCached' in window") == is_cached
    wait_until(lambda: evaluate("document.querySelector('[name=questionMarks]').checked"))
    evaluate("document.querySelector('[name=clickChords]').click()")
    assert evaluate("({...document.documentElement.dataset})") == {
        "theme": "dark",
        "cellSize": "small",
    }
    saved = evaluate("JSON.parse(localStorage.preferences)")
    assert (saved["theme"], saved["questionMarks"], saved["clickChords"]) == ("dark", True, False)


def test_space_follows_the_pointer_through_a_scroll(tab):
    tab.start(level="custom", width=9, height=60, mines=100)
    tab.change_settings(spaceAtPointer=True, cellSize="large")
    point = tab.centre(4, 4)
    tab.mouse.move(*point)
    tab.mouse.wheel(0, 200)
    under = "at => document.elementFromPoint(...at).id"
    wait_until(lambda: tab.page.evaluate(under, point) != "c-4-4")
    _, x, y = tab.page.evaluate(under, point).split("-")
    tab.page.evaluate("document.activeElement.blur()")
    tab.keyboard.press("Space")
    tab.expect_moves(f"reveal:{x},{y}")


def test_space_presses_a_focused_button_but_not_one_that_was_only_clicked(tab):
    tab.start(board=THREE_MINES, moves="reveal:1,0")
    tab.change_settings(spaceAtPointer=True)
    tab.point_at(1, 1)
    tab["#pause"].press("Space")
    tab.expect_state("paused")
    tab["#pause"].click()
    tab.expect_cell(1, 0, "open")
    tab.point_at(3, 0)
    tab.keyboard.press("Space")
    tab.expect_moves("reveal:1,0 reveal:3,0")


def hold(phone, x, y):
    phone.page.evaluate("() => { window.buzzed = false; navigator.vibrate = () => buzzed = true }")
    phone.touch("Start", phone.centre(x, y))
    wait_until(lambda: phone.page.evaluate("buzzed"))
    phone.touch("End")


@pytest.mark.parametrize("in_flag_mode", [False, True])
def test_without_click_chording_a_tap_does_not_chord_and_a_long_press_does(phone, in_flag_mode):
    phone.start(board="..*/.../*..", moves="reveal:1,1 flag:2,0 flag:0,0")
    phone.change_settings(clickChords=False)
    if in_flag_mode:
        phone["#flag-mode"].tap()
    phone.page.reload()
    phone.tap(1, 1)
    phone.expect_text("#notice", "Hold a number to chord")
    phone.cell(0, 0).press("f")
    phone.cell(0, 2).press("f")
    phone.expect_move_count(5)
    hold(phone, 1, 1)
    phone.expect_state("won")


def test_a_slow_tap_on_a_number_chords(phone):
    phone.start(board=THREE_MINES, moves="reveal:0,1 flag:0,0")
    hold(phone, 0, 1)
    phone.expect_moves("reveal:0,1 flag:0,0 chord:0,1")


def test_a_question_mark_needs_no_flag_left(tab):
    tab.start(board="*../.../...", moves="flag:0,0")
    tab.change_settings(questionMarks=True)
    tab.click(1, 0, "right")
    tab.expect_cell(1, 0, "question")
    tab.click(1, 0, "right")
    tab.expect_move_count(3)
    tab.expect_cell(1, 0, "covered")
