"""An unplayed board is the one that the form shows, or the page says why not."""

import pytest

from tests.support.player import THREE_MINES

CUSTOM = "/new?level=custom&width=9&height=9&mines=10"


def type_sizes(tab, **sizes):
    for name, size in sizes.items():
        tab[f"#{name}"].fill(str(size))


def has_cells(tab, count):
    tab.expect(tab["#game:not([aria-busy]) #board [data-state]"]).to_have_count(count)


def has_red(tab, *names):
    red = tab["#custom [aria-invalid]"]
    tab.expect(red).to_have_count(len(names))
    assert tuple(field.get_attribute("id") for field in red.all()) == names
    assert tab["#custom .refusal"].count() == len(names)


def test_the_board_follows_custom_fields_while_they_keep_the_focus(tab):
    tab.page.goto(CUSTOM)
    type_sizes(tab, width=20, height=12, mines=30)
    tab.expect(tab["#flags-left"]).to_have_text("30")
    has_cells(tab, 240)
    tab.expect(tab["#mines"]).to_be_focused()
    tab.click(19, 11)
    assert len(tab.find_cells("*")) == 30


@pytest.mark.parametrize("hand", ["mouse", "touch"])
def test_a_click_straight_from_a_field_does_not_play_the_old_board(request, hand):
    tab = request.getfixturevalue("phone" if hand == "touch" else "tab")
    tab.page.goto(CUSTOM)
    release = tab.hold_requests("**/new?*")
    type_sizes(tab, width=20, height=12, mines=30)
    (tab.tap if hand == "touch" else tab.click)(4, 4)
    tab.expect_text("#notice", "on its way")
    release()
    has_cells(tab, 240)
    tab.expect(tab["#notice"]).to_be_empty()
    tab.expect_moves("")


def test_a_choice_made_offline_is_shown_once_online(tab):
    tab.page.goto("/")
    tab.context.set_offline(True)
    tab["#level"].select_option("expert")
    tab["#variant"].select_option("negative")
    tab.expect_text("#notice", "Your choice will be shown")
    tab.click(4, 4)
    tab.context.set_offline(False)
    has_cells(tab, 480)
    tab.expect_text("#level option:checked", "56 mines")
    tab.expect(tab["#variant-note [data-variant=negative]"]).to_be_visible()
    tab.expect(tab["#notice"]).to_be_empty()
    tab.expect_moves("")


def test_a_choice_taken_back_offline_frees_the_board(tab):
    tab.page.goto("/")
    tab.context.set_offline(True)
    tab["#level"].select_option("expert")
    tab["#start"].click()
    tab.expect_text("#notice", "Your choice will be shown")
    tab["#level"].select_option("beginner")
    tab.expect(tab["#notice"]).to_be_empty()
    tab.click(0, 0, "right")
    tab.expect_cell(0, 0, "flag")


def test_level_labels_outlast_a_servers_error_in_mid_game(tab):
    tab.start(board=THREE_MINES, moves="reveal:1,0")
    tab.page.route("**/new/variant?*", lambda route: route.fulfill(status=502), times=1)
    tab["#variant"].select_option("negative")
    tab.expect_text("#level-expert", "56 mines")
    tab.expect(tab["#notice"]).to_be_empty()
    tab.expect_moves("reveal:1,0")


def test_wrong_fields_hold_the_board_until_they_are_corrected(tab):
    tab.page.goto(CUSTOM)
    type_sizes(tab, width=2)
    tab.expect_text("#notice", "from 5 to 100")
    has_red(tab)  # No field is red yet, since 2 may be the start of 20.
    tab.click(4, 4)
    has_red(tab, "width")
    tab.expect(tab["#notice"]).to_have_text("Correct the fields in red before you play.")
    type_sizes(tab, width=20)
    has_cells(tab, 180)
    has_red(tab)
    tab.expect(tab["#notice"]).to_be_empty()
    tab.expect_moves("")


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


def test_corrected_fields_stop_being_red_in_mid_game(tab):
    tab.start(level="custom", width=9, height=9, mines=30, moves="flag:0,0")
    type_sizes(tab, width=5, height=101, mines=600)
    tab["#start"].click()
    has_red(tab, "height", "mines")
    type_sizes(tab, height=50)
    has_red(tab, "mines")
    type_sizes(tab, width=50)  # Now the mines fit.
    has_red(tab)
    tab.expect_moves("flag:0,0")


def test_an_address_with_a_wrong_size_offers_no_other_board(tab):
    tab.page.goto("/new?level=custom&width=200")
    tab.click(4, 4)
    type_sizes(tab, width=20)
    has_cells(tab, 180)
    tab.expect_moves("")


def test_a_choice_made_before_the_scripts_have_come_is_followed(tab):
    release = tab.hold_requests("**/play/main.js")
    tab.page.goto("/", wait_until="commit")
    tab["#level"].select_option("expert")
    tab["#variant"].select_option("negative")
    release()
    has_cells(tab, 480)
    tab.expect_text("#level option:checked", "56 mines")


def test_custom_fields_start_from_the_preset_on_the_table_until_they_are_typed_in(tab):
    tab.page.goto("/")
    tab["#level"].select_option("expert")
    has_cells(tab, 480)
    tab["#level"].select_option("custom")
    tab.expect_text("#label", "Custom")
    sizes = [tab[f"#{name}"].input_value() for name in ("width", "height", "mines")]
    assert sizes == ["30", "16", "99"]
    type_sizes(tab, width=20)
    tab["#level"].select_option("beginner")
    has_cells(tab, 81)
    tab.expect(tab["#width"]).to_have_value("20")
