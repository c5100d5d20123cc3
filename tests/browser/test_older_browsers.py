"""Chromium, made to lack what Safari 16.4, Firefox 115 or Chrome 109 lacks."""

import re

import pytest

from tests.support.player import THREE_MINES

DELETE_NEWER_APIS = """
    for (const [owner, names] of [
        [AbortSignal, "any"],
        [Array, "fromAsync"],
        [Array.prototype, "toReversed toSorted toSpliced with"],
        [Document, "parseHTMLUnsafe"],
        [Document.prototype, "startViewTransition"],
        [Element.prototype, "checkVisibility moveBefore setHTMLUnsafe"],
        [HTMLButtonElement.prototype, "popoverTargetElement popoverTargetAction"],
        [HTMLElement.prototype, "popover showPopover hidePopover togglePopover"],
        [Iterator.prototype, "every filter find flatMap forEach map reduce some toArray"],
        [Map, "groupBy"],
        [Object, "groupBy"],
        [Promise, "try withResolvers"],
        [Set.prototype, "difference intersection isSubsetOf union"],
        [URL, "canParse parse"],
        [URLSearchParams.prototype, "size"],
        [window, "navigation requestIdleCallback scheduler"],
    ]) for (const name of names.split(" ")) delete owner[name];
"""


def rewrite_styles(tab, pattern, replacement):
    def rewrite(route):
        answer = route.fetch()
        route.fulfill(content_type="text/css", body=re.sub(pattern, replacement, answer.text()))

    tab.page.route("**/*.css", rewrite)


@pytest.fixture
def old_phone(phone):
    phone.add_init_script(DELETE_NEWER_APIS)
    rewrite_styles(phone, r"\b(has|color-mix|round|light-dark)\(", r"unknown-\1(")
    return phone


def test_a_game_is_flagged_paused_and_won(old_phone):
    old_phone.start(board=THREE_MINES, moves="reveal:1,0")
    old_phone["#pause"].tap()
    old_phone.expect_state("paused")
    old_phone["#pause"].tap()
    old_phone.expect_state("playing")
    old_phone["#flag-mode"].tap()
    old_phone.tap(0, 0)
    old_phone.expect_cell(0, 0, "flag")
    old_phone["#flag-mode"].tap()
    old_phone.win(old_phone.tap)
    old_phone.expect(old_phone["#result"]).to_be_visible()
    old_phone.expect(old_phone[".idle-info"]).to_be_hidden()


def test_the_custom_fields_show_only_for_a_custom_game(old_phone):
    old_phone.page.goto("/")
    old_phone.expect(old_phone["#custom"]).to_be_hidden()
    old_phone["#level"].select_option("custom")
    old_phone.expect(old_phone["#custom"]).to_be_visible()


@pytest.fixture
def without_popovers(phone):
    """Misspells the word everywhere, so that Chromium knows nothing of popovers."""

    def rewrite(route):
        answer = route.fetch(headers={**route.request.headers, "accept-encoding": "identity"})
        route.fulfill(response=answer, body=answer.body().replace(b"popover", b"unknown"))

    phone.page.route("**/*", rewrite)
    return phone


def test_the_menu_opens_and_closes_without_popovers(without_popovers):
    phone, menu = without_popovers, without_popovers["#menu"]
    phone.page.goto("/", wait_until="networkidle")
    for close in (phone["#open-menu"].tap, lambda: phone.page.keyboard.press("Escape")):
        phone.expect(menu).to_be_hidden()
        phone["#open-menu"].tap()
        phone.expect(menu).to_be_in_viewport(ratio=1)
        close()
    phone["#open-menu"].tap()
    menu.get_by_text("Help").tap()
    phone.page.wait_for_url("/help")


def test_a_phone_on_its_side_opens_the_form_without_popovers(without_popovers):
    phone = without_popovers
    phone.page.set_viewport_size({"width": 740, "height": 360})
    phone.page.goto("/", wait_until="networkidle")
    phone.expect(phone["#new-game"]).to_be_hidden()
    phone["#open-form"].tap()
    phone.expect(phone["#level"]).to_be_in_viewport(ratio=1)
    phone["#open-menu"].tap()
    phone.expect(phone["#new-game"]).to_be_hidden()


@pytest.mark.parametrize(
    ("lacking", "locale", "words"),
    [
        ("width >= 0", "en", "is too old"),
        ("1svh", "en", "is too old"),
        ("container-type", "nb", "er for gammel"),
    ],
)
def test_a_browser_that_is_too_old_is_told_so(open_tab, lacking, locale, words):
    tab = open_tab(locale=locale)
    notice = tab.page.get_by_text(words)
    tab.page.goto("/")
    tab.expect(notice).to_be_hidden()
    rewrite_styles(tab, lacking, "unknown")
    tab.page.reload()
    tab.expect(notice).to_be_visible()
