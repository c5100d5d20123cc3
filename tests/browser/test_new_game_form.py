"""An unplayed board is the one that the form shows, or the page says why not."""

import pytest

from tests.support.player import THREE_MINES

CUSTOM = "/new?level=custom&width=9&height=9&mines=10"


def type_sizes(table, **sizes):
    for name, size in sizes.items():
        table[f"#{name}"].fill(str(size))


def has_cells(table, count):
    table.expect(table["#game:not([aria-busy]) #board [data-state]"]).to_have_count(count)


def has_red(table, *names):
    red = table["#custom [aria-invalid]"]
    table.expect(red).to_have_count(len(names))
    assert tuple(field.get_attribute("id") for field in red.all()) == names
    assert table["#custom .refusal"].count() == len(names)


def test_the_board_follows_custom_fields_while_they_keep_the_focus(table):
    table.page.goto(CUSTOM)
    type_sizes(table, width=20, height=12, mines=30)
    table.expect(table["#flags-left"]).to_have_text("30")
    has_cells(table, 240)
    table.expect(table["#mines"]).to_be_focused()
    table.click(19, 11)
    assert len(table.cells_holding("*")) == 30


@pytest.mark.parametrize("hand", ["mouse", "touch"])
def test_a_click_straight_from_a_field_does_not_play_the_old_board(request, hand):
    table = request.getfixturevalue("phone" if hand == "touch" else "table")
    table.page.goto(CUSTOM)
    release = table.hold_requests("**/new?*")
    type_sizes(table, width=20, height=12, mines=30)
    (table.tap if hand == "touch" else table.click)(4, 4)
    table.says("#notice", "on its way")
    release()
    has_cells(table, 240)
    table.expect(table["#notice"]).to_be_empty()
    table.has_played("")


def test_a_choice_made_offline_is_shown_once_online(table):
    table.page.goto("/")
    table.context.set_offline(True)
    table["#level"].select_option("expert")
    table["#variant"].select_option("negative")
    table.says("#notice", "Your choice will be shown")
    table.click(4, 4)
    table.context.set_offline(False)
    has_cells(table, 480)
    table.says("#level option:checked", "56 mines")
    table.expect(table["#variant-note [data-variant=negative]"]).to_be_visible()
    table.expect(table["#notice"]).to_be_empty()
    table.has_played("")


def test_a_choice_taken_back_offline_frees_the_board(table):
    table.page.goto("/")
    table.context.set_offline(True)
    table["#level"].select_option("expert")
    table["#start"].click()
    table.says("#notice", "Your choice will be shown")
    table["#level"].select_option("beginner")
    table.expect(table["#notice"]).to_be_empty()
    table.click(0, 0, "right")
    table.shows(0, 0, "flag")


def test_level_labels_outlast_a_servers_error_in_mid_game(table):
    table.start(board=THREE_MINES, moves="reveal:1,0")
    table.page.route("**/new/variant?*", lambda route: route.fulfill(status=502), times=1)
    table["#variant"].select_option("negative")
    table.says("#level-expert", "56 mines")
    table.expect(table["#notice"]).to_be_empty()
    table.has_played("reveal:1,0")


def test_wrong_fields_hold_the_board_until_they_are_corrected(table):
    table.page.goto(CUSTOM)
    type_sizes(table, width=2)
    table.says("#notice", "from 5 to 100")
    has_red(table)  # It may be the start of 20.
    table.click(4, 4)
    has_red(table, "width")
    table.expect(table["#notice"]).to_have_text("Correct the fields in red before you play.")
    type_sizes(table, width=20)
    has_cells(table, 180)
    has_red(table)
    table.expect(table["#notice"]).to_be_empty()
    table.has_played("")


@pytest.mark.parametrize("level", ["beginner", "custom"])
def test_the_form_never_moves_a_phones_board_in_mid_game(phone, level):
    phone.start(level=level, width=9, height=14, mines=30, moves="flag:0,0")
    place = phone["#board"].bounding_box()
    for choice in ("expert", "custom"):
        phone["#level"].select_option(choice)
        assert phone["#board"].bounding_box() == place
    type_sizes(phone, width=200)
    phone["#start"].tap()
    has_red(phone, "width")
    assert phone["#board"].bounding_box() == place


def test_corrected_fields_stop_being_red_in_mid_game(table):
    table.start(level="custom", width=9, height=9, mines=30, moves="flag:0,0")
    type_sizes(table, width=5, height=101, mines=600)
    table["#start"].click()
    has_red(table, "height", "mines")
    type_sizes(table, height=50)
    has_red(table, "mines")
    type_sizes(table, width=50)  # Now the mines fit.
    has_red(table)
    table.has_played("flag:0,0")


def test_an_address_with_a_wrong_size_offers_no_other_board(table):
    table.page.goto("/new?level=custom&width=200")
    table.click(4, 4)
    type_sizes(table, width=20)
    has_cells(table, 180)
    table.has_played("")


def test_a_choice_made_before_the_scripts_have_come_is_followed(table):
    release = table.hold_requests("**/play/main.js")
    table.page.goto("/", wait_until="commit")
    table["#level"].select_option("expert")
    table["#variant"].select_option("negative")
    release()
    has_cells(table, 480)
    table.says("#level option:checked", "56 mines")


def test_custom_fields_start_from_the_preset_on_the_table_until_they_are_typed_in(table):
    table.page.goto("/")
    table["#level"].select_option("expert")
    has_cells(table, 480)
    table["#level"].select_option("custom")
    table.says("#label", "Custom")
    sizes = [table[f"#{name}"].input_value() for name in ("width", "height", "mines")]
    assert sizes == ["30", "16", "99"]
    type_sizes(table, width=20)
    table["#level"].select_option("beginner")
    has_cells(table, 81)
    table.expect(table["#width"]).to_have_value("20")
