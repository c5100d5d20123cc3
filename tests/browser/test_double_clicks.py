"""The second half of a double click never acts on what the first half brought."""

import pytest

from tests.support.browser.screens import DESKTOP, PHONE
from tests.support.operator import TOKEN
from tests.support.player import THREE_MINES

NOON = 1_800_000_000


@pytest.fixture(params=[DESKTOP, PHONE], ids=["mouse", "touch"])
def player(request, open_tab):
    """Open a tab where time stands still, so two presses are a double click on any machine."""
    player = open_tab(**request.param, fixed_time=NOON)
    player.press = player.page.touchscreen.tap if request.param is PHONE else player.mouse.click
    return player


def press_button(player, button):
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    player.press(*point)
    return point


def press_again(player, point):
    """Whether a cell comes to lie under a button depends on the window, so one is put there."""
    player.cell(1, 1).evaluate(
        """(cell, [x, y]) => Object.assign(cell.style, {
            position: "fixed", zIndex: 9, left: `${x - 10}px`, top: `${y - 10}px`,
            width: "20px", height: "20px",
        })""",
        point,
    )
    assert player.page.evaluate("at => document.elementFromPoint(...at).id", point) == "c-1-1"
    player.press(*point)


def test_the_cover_only_resumes_and_a_later_click_plays(player):
    player.start(board="*.*../...../....*", moves="reveal:1,0")
    point = player.centre(1, 1)
    player["#pause"].click()
    player.expect_state("paused")
    player.press(*point)
    player.expect_cell(1, 0, "open")
    player.press(*point)
    player.press(*point)
    player.cell(3, 0).press("Enter")
    player.page.clock.set_fixed_time(NOON + 1)
    player.press(*point)
    player.expect_moves("reveal:1,0 reveal:3,0 reveal:1,1")


def test_a_button_of_a_dialog(player):
    player.start(level="intermediate")
    player["#open-settings"].click()
    press_again(player, press_button(player, player.page.get_by_role("button", name="Done")))
    player.expect_moves("")


@pytest.mark.parametrize("button", ["#start", "#restart"])
def test_a_new_game(player, button):
    player.start(level="beginner", moves="flag:0,0")
    point = press_button(player, player[button])
    player.expect_move_count(0)
    press_again(player, point)
    player.expect_moves("")


@pytest.mark.parametrize("name", ["Play this board", "Play today’s board"])
def test_a_button_on_the_page_before(player, name):
    if name == "Play this board":
        player.start(board="*.*../...../....*", moves="reveal:1,0 reveal:0,0")
    else:
        player.page.goto("/daily")
    with player.page.expect_navigation():
        point = press_button(player, player.page.get_by_role("button", name=name))
    press_again(player, point)
    player.expect_moves("")
    assert player["#notice"].text_content() == ""  # The daily board would refuse that cell.


def test_a_quick_click_elsewhere_plays(player):
    player.start(board=THREE_MINES)
    press_button(player, player["#restart"])
    player.press(*player.centre(0, 1))
    player.expect_moves("reveal:0,1")


def test_a_press_that_began_on_the_last_board_plays_nothing(tab):
    tab.page.clock.install()
    tab.start(level="beginner", moves="flag:0,0")
    tab.point_at(4, 4)
    tab.mouse.down()
    tab.keyboard.press("F2")
    tab.page.clock.fast_forward(1000)
    tab.mouse.up()
    tab.expect_moves("")


def test_a_plain_form_is_not_followed_by_the_one_on_the_next_page(player):
    player.page.goto("/races")
    with player.page.expect_navigation():
        point = press_button(player, player["#host-race"])
    player["#set-door"].evaluate(
        """(button, [x, y]) => {
            addEventListener("submit", () => { window.posts = (window.posts ?? 0) + 1; }, true);
            Object.assign(button.style, {
                position: "fixed", zIndex: 9, left: `${x - 10}px`, top: `${y - 10}px`,
            });
        }""",
        point,
    )
    player.press(*point)
    assert player.page.evaluate("window.posts") is None
    player.page.clock.set_fixed_time(NOON + 1)
    player.press(*point)
    player.expect_text("#set-door", "Open the door")


def test_passing_a_name_spares_the_next_one_and_a_quick_click_elsewhere_counts(player):
    for name in ("Ann", "Bob", "Cat"):
        player.page.context.clear_cookies()
        player.page.request.post("/player", form={"name": name})
    player.page.request.post("/admin", form={"token": TOKEN})
    player.page.goto("/admin/moderation?list=names")
    buttons = player.page.get_by_role("button", name="Looks fine")
    point = press_button(player, buttons.first)
    player.expect(player["#list-names"].get_by_text("Cat")).to_have_count(0)
    assert (
        player.page.evaluate("at => document.elementFromPoint(...at).value", point) == "pass-name"
    )
    player.press(*point)
    press_button(player, buttons.nth(1))
    player.expect(player["#list-names"].get_by_text("Ann")).to_have_count(0)
    player.expect_text("#names-1", "Bob")
