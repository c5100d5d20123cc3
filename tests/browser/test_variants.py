import pytest

from game.variants import VARIANTS

KNIGHT = {"board": "*..../...../...../...../....*", "variant": "knight", "moves": "reveal:1,2"}
COUNTED = {"c-0-0", "c-2-0", "c-3-1", "c-3-3", "c-0-4", "c-2-4"}


def shows_counted(tab, cells):
    counted = tab["#board [data-counted]"]
    tab.expect(counted).to_have_count(len(cells))
    assert {cell.get_attribute("id") for cell in counted.all()} == set(cells)


@pytest.mark.parametrize("variant", [name for name in VARIANTS if name != "classic"])
def test_a_game_is_won_and_another_lost(tab, variant):
    tab.page.goto("/")
    tab["#variant"].select_option(variant)
    tab.expect(tab[f"[data-variant={variant}] svg"]).to_be_visible()
    tab["#start"].click()
    won = tab.game_url()
    tab.click(4, 4)
    tab.expect_state("playing")
    tab.win()
    tab["#restart"].click()
    tab.click(4, 4)
    assert tab.game_url() != won
    negative = "negative" in variant
    mine = tab.find_cells("-" if negative else "*")[0]
    tab.click(*mine)
    tab.expect_cell(*mine, "negative-mine" if negative else "mine")
    tab.expect_state("lost")


def test_a_board_not_yet_played_on_follows_the_form(tab):
    tab.page.goto("/")
    tab["#level"].select_option("expert")
    tab["#variant"].select_option("negative")
    tab.expect_text("#level option:checked", "56 mines")
    tab.expect(tab["#negative-flags-left"]).to_have_text("28")
    tab.click(0, 0, "right")
    tab.expect_move_count(1)
    tab["#level"].select_option("beginner")
    tab.click(29, 15)
    tab.expect_state("playing")
    assert len(tab.find_cells("-")) == 28


def test_pointing_at_or_focusing_a_knight_number_shows_what_it_counts(tab):
    tab.start(**KNIGHT)
    tab.point_at(1, 2)
    shows_counted(tab, COUNTED)
    tab.point_at(1, 1)
    shows_counted(tab, [])
    tab.cell(1, 1).focus()
    tab.keyboard.press("ArrowDown")
    shows_counted(tab, COUNTED)
    tab.keyboard.press("Tab")
    shows_counted(tab, [])


def test_holding_a_knight_number_shows_what_it_counts_and_plays_nothing(phone):
    phone.start(**{**KNIGHT, "moves": "reveal:1,2 flag:0,0"})
    phone.touch("Start", phone.centre(1, 2))
    phone.expect_pressed()  # The chord's preview ends when the press becomes a long one.
    shows_counted(phone, COUNTED)
    phone.touch("End")
    shows_counted(phone, [])
    phone.expect_text("#notice", "Tap a number to chord")
    phone.expect_moves("reveal:1,2 flag:0,0")


@pytest.mark.parametrize("hand", ["mouse", "touch", "keyboard"])
def test_marking_cycles_through_both_flags_and_skips_one_that_is_used_up(request, hand):
    tab = request.getfixturevalue("phone" if hand == "touch" else "tab")
    tab.start(board="*.-/.../...", variant="negative")
    if hand == "touch":
        tab["#flag-mode"].tap()
    mark = {
        "mouse": lambda x: tab.click(x, 0, "right"),
        "touch": lambda x: tab.tap(x, 0),
        "keyboard": lambda x: tab.cell(x, 0).press("f"),
    }[hand]
    for x in (0, 0, 0, 0, 2):
        mark(x)
    tab.expect_move_count(5)
    tab.expect(tab["#negative-flags-left"]).to_have_text("0")
    tab.expect(tab.cell(2, 0)).to_have_accessible_name("negative flag, row 1, column 3")
    icon = "cell => getComputedStyle(cell, '::before').maskImage"
    assert tab.cell(0, 0).evaluate(icon) != tab.cell(2, 0).evaluate(icon)
    mark(0)
    tab.expect_moves("flag:0,0 negative-flag:0,0 unmark:0,0 flag:0,0 negative-flag:2,0 unmark:0,0")


def test_the_custom_form_and_the_largest_board(tab):
    tab.page.goto("/")
    tab.expect(tab["#width"]).to_be_hidden()
    tab["#level"].select_option("custom")
    for name, value in {"width": " 100", "height": "101", "mines": "2020"}.items():
        tab[f"#{name}"].fill(value)
    tab.expect_text("#density", "20.0%")
    tab["#start"].click()
    tab.expect_text("#height-fault", "from 5 to 100")
    tab.expect(tab["#height"]).to_be_focused()
    tab.expect(tab["#width"]).to_have_value(" 100")
    tab["#height"].fill("100")
    tab.keyboard.press("Enter")
    tab.game_url()
    tab.cell(99, 99).click()
    tab.expect_cell(99, 99, "open")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 1440


def test_the_face_takes_up_what_was_chosen_in_mid_game(tab):
    tab.start(level="custom", width=12, height=7, mines=20, moves="reveal:0,0")
    tab["#variant"].select_option("negative")
    tab.cell(0, 0).press("n")
    tab.expect(tab["#negative-flags-left"]).to_have_text("10")
    tab.expect(tab["#board [data-state=covered]"]).to_have_count(84)
    tab.expect(tab.cell(0, 0)).to_be_focused()


def test_a_board_that_is_about_to_be_replaced_takes_no_move(tab):
    tab.page.goto("/")
    release = tab.hold_requests("**/new?*")
    tab["#level"].select_option("expert")
    tab.click(4, 4)
    release()
    tab.cell(20, 9).click(button="right")
    tab.expect_moves("flag:20,9")


def test_a_chord_that_is_held_back_for_a_possible_pair_says_why(tab):
    tab.start(board="*..../...../..*.-", variant="negative", moves="reveal:0,1 flag:0,0")
    tab.click(0, 1)
    tab.expect_text("#notice", "a mine and a negative mine")
    tab.expect(tab["#announce"]).to_have_text("nothing opened, at row 2, column 1")


def test_a_chord_whose_flags_do_not_match_blames_no_pair(tab):
    tab.start(board="*..../...../..*.-", variant="negative", moves="reveal:0,1")
    tab.click(0, 1)
    tab.expect_move_count(2)
    assert tab["#notice"].text_content() == ""
