import pytest

from game.variants import VARIANTS

KNIGHT = {"board": "*..../...../...../...../....*", "variant": "knight", "moves": "reveal:1,2"}
COUNTED = {"c-0-0", "c-2-0", "c-3-1", "c-3-3", "c-0-4", "c-2-4"}


def shows_counted(table, cells):
    counted = table["#board [data-counted]"]
    table.expect(counted).to_have_count(len(cells))
    assert {cell.get_attribute("id") for cell in counted.all()} == set(cells)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_game_is_won_and_another_lost(table, variant):
    table.page.goto("/")
    table["#variant"].select_option(variant)
    table.expect(table[f"[data-variant={variant}] svg"]).to_be_visible()
    table["#start"].click()
    won = table.game_url()
    table.click(4, 4)
    table.is_in("playing")
    table.win()
    table["#restart"].click()
    table.click(4, 4)
    assert table.game_url() != won
    negative = "negative" in variant
    mine = table.cells_holding("-" if negative else "*")[0]
    table.click(*mine)
    table.shows(*mine, "negative-mine" if negative else "mine")
    table.is_in("lost")


def test_a_board_not_yet_played_on_follows_the_form(table):
    table.page.goto("/")
    table["#level"].select_option("expert")
    table["#variant"].select_option("negative")
    table.says("#level option:checked", "56 mines")
    table.expect(table["#negative-flags-left"]).to_have_text("28")
    table.click(0, 0, "right")
    table.has_logged(1)
    table["#level"].select_option("beginner")
    table.click(29, 15)
    table.is_in("playing")
    assert len(table.cells_holding("-")) == 28


def test_pointing_at_or_focusing_a_knight_number_shows_what_it_counts(table):
    table.start(**KNIGHT)
    table.point_at(1, 2)
    shows_counted(table, COUNTED)
    table.point_at(1, 1)
    shows_counted(table, [])
    table.cell(1, 1).focus()
    table.keyboard.press("ArrowDown")
    shows_counted(table, COUNTED)
    table.keyboard.press("Tab")
    shows_counted(table, [])


def test_holding_a_knight_number_shows_what_it_counts_and_plays_nothing(phone):
    phone.start(**{**KNIGHT, "moves": "reveal:1,2 flag:0,0"})
    phone.touch("Start", phone.centre(1, 2))
    phone.presses()  # The chord's preview ends when the press becomes a long one.
    shows_counted(phone, COUNTED)
    phone.touch("End")
    shows_counted(phone, [])
    phone.says("#notice", "Tap a number to chord")
    phone.has_played("reveal:1,2 flag:0,0")


@pytest.mark.parametrize("hand", ["mouse", "touch", "keyboard"])
def test_marking_cycles_through_both_flags_and_skips_one_that_is_used_up(request, hand):
    table = request.getfixturevalue("phone" if hand == "touch" else "table")
    table.start(board="*.-/.../...", variant="negative")
    if hand == "touch":
        table["#flag-mode"].tap()
    mark = {
        "mouse": lambda x: table.click(x, 0, "right"),
        "touch": lambda x: table.tap(x, 0),
        "keyboard": lambda x: table.cell(x, 0).press("f"),
    }[hand]
    for x in (0, 0, 0, 0, 2):
        mark(x)
    table.has_logged(5)
    table.expect(table["#negative-flags-left"]).to_have_text("0")
    table.expect(table.cell(2, 0)).to_have_accessible_name("negative flag, row 1, column 3")
    icon = "cell => getComputedStyle(cell, '::before').maskImage"
    assert table.cell(0, 0).evaluate(icon) != table.cell(2, 0).evaluate(icon)
    mark(0)
    table.has_played("flag:0,0 negative-flag:0,0 unmark:0,0 flag:0,0 negative-flag:2,0 unmark:0,0")


def test_the_custom_form_and_the_largest_board(table):
    table.page.goto("/")
    table.expect(table["#width"]).to_be_hidden()
    table["#level"].select_option("custom")
    for name, value in {"width": " 100", "height": "101", "mines": "2020"}.items():
        table[f"#{name}"].fill(value)
    table.says("#density", "20.0%")
    table["#start"].click()
    table.says("#height-fault", "from 5 to 100")
    table.expect(table["#height"]).to_be_focused()
    table.expect(table["#width"]).to_have_value(" 100")
    table["#height"].fill("100")
    table.keyboard.press("Enter")
    table.game_url()
    table.cell(99, 99).click()
    table.shows(99, 99, "open")
    assert table.page.evaluate("document.documentElement.scrollWidth") == 1440


def test_the_face_takes_up_what_was_chosen_in_mid_game(table):
    table.start(level="custom", width=12, height=7, mines=20, moves="reveal:0,0")
    table["#variant"].select_option("negative")
    table.cell(0, 0).press("n")
    table.expect(table["#negative-flags-left"]).to_have_text("10")
    table.expect(table["#board [data-state=covered]"]).to_have_count(84)
    table.expect(table.cell(0, 0)).to_be_focused()


def test_a_board_that_is_about_to_be_replaced_takes_no_move(table):
    table.page.goto("/")
    release = table.hold_requests("**/new?*")
    table["#level"].select_option("expert")
    table.click(4, 4)
    release()
    table.cell(20, 9).click(button="right")
    table.has_played("flag:20,9")


def test_a_chord_that_is_held_back_for_a_possible_pair_says_why(table):
    table.start(board="*..../...../..*.-", variant="negative", moves="reveal:0,1 flag:0,0")
    table.click(0, 1)
    table.says("#notice", "a mine and a negative mine")
    table.expect(table["#announce"]).to_have_text("nothing opened, at row 2, column 1")


def test_a_chord_whose_flags_do_not_match_blames_no_pair(table):
    table.start(board="*..../...../..*.-", variant="negative", moves="reveal:0,1")
    table.click(0, 1)
    table.has_logged(2)
    assert table["#notice"].text_content() == ""
