import re

import pytest

from tests.support.browser.axe import find_violations


def choose_tool(tab, name):
    tab.page.get_by_role("radio", name=name, exact=True).check()


def expect_position(tab, rows, state):
    tab.expect(tab["#game"]).not_to_have_attribute("data-outdated", "")
    tab.expect(tab["#mine-file"]).to_have_text(
        re.compile(r"\s".join([r"^\S+", *rows.split("/"), "$"]))
    )
    tab.expect(tab["#analysis"]).to_have_attribute("data-state", state)


@pytest.mark.journey
def test_a_position_is_drawn_explained_undone_and_kept_in_the_address(tab):
    tab.page.goto("/analysis?position=HHHHHH&mines=2")
    tab.click(0, 0)
    tab.cell(2, 0).press("1")
    expect_position(tab, "1H1HHH", "safe")
    tab.expect(tab.cell(2, 0)).to_be_focused()
    choose_tool(tab, "Explain")
    tab.click(3, 0)
    tab.expect_text("#explanation", "Step 1 of 2")
    assert find_violations(tab) == []
    tab.cell(0, 0).press("3")
    expect_position(tab, "3H1HHH", "impossible")
    tab.expect(tab.cell(0, 0)).to_have_attribute("data-hint", "reason")
    tab.keyboard.press("Control+z")
    expect_position(tab, "1H1HHH", "safe")
    tab.expect(tab.page).to_have_url(re.compile("position=1H1HHH&mines=2"))


def test_a_stroke_outruns_slow_answers_and_is_undone_whole(tab):
    tab.page.goto("/analysis?position=HHHH/HHHH&mines=2")
    release = tab.hold_requests("**/analysis")
    tab.point_at(0, 0)
    tab.mouse.down()
    tab.point_at(3, 0)
    tab.mouse.up()
    release()
    expect_position(tab, "1111/HHHH", "safe")
    tab["#undo"].click()
    expect_position(tab, "HHHH/HHHH", "guess")


def test_a_phone_resizes_changes_the_variant_and_draws_a_negative_number(phone):
    phone.page.goto("/analysis?position=HH&mines=2")
    phone["#width"].fill("3")
    phone["#width"].blur()
    expect_position(phone, "HHH", "guess")
    phone["[name=variant]"].select_option("negative")
    phone["#minus"].check()
    phone.cell(0, 0).tap()
    expect_position(phone, "-1HH", "solved")
    assert find_violations(phone) == []


def test_a_bad_paste_is_kept_and_a_file_replaces_it(tab):
    tab.page.goto("/analysis")
    tab["[name=position]"].fill("H1/Hx")
    tab["[name=position]"].blur()
    tab.expect_text("#position-error", "Row 2 has “x”")
    tab.expect(tab["[name=position]"]).to_have_value("H1/Hx")
    file = {"name": "a.mine", "mimeType": "text/plain", "buffer": b"2x1x1\r\nH1\r\n"}
    tab["[name=file]"].set_input_files(file)
    expect_position(tab, "H1", "solved")
    tab.expect(tab["[name=mines]"]).to_have_value("1")
    tab.expect(tab["#position-error"]).to_be_hidden()


def test_a_long_link_opens_its_position(tab):
    tab.page.goto("/analysis#position=1H1HHH&mines=2&variant=classic")
    expect_position(tab, "1H1HHH", "safe")


def test_pasting_works_without_scripts(open_tab):
    tab = open_tab(java_script_enabled=False)
    tab.page.goto("/analysis")
    tab["[name=position]"].fill("6x1x2\n1 ? 1 ? ? ?")
    tab.page.get_by_role("button", name="Analyse").click()
    tab.expect(tab.cell(3, 0)).to_have_attribute("data-hint", "safe")


def test_a_replays_link_follows_the_move_that_is_shown(tab):
    game = tab.start(board=".*..*", moves="reveal:0,0 reveal:2,0 reveal:1,0")
    tab.page.goto(f"{game}/replay?move=0")
    tab["#forward"].click()
    tab["#analyse"].click()
    expect_position(tab, "1HHHH", "guess")


def paste(tab, text):
    tab.page.evaluate(
        """(text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text", text);
          document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        text,
    )


def test_pasted_rows_ask_for_their_mines_and_a_pasted_link_brings_its_own(tab):
    tab.page.goto("/analysis")
    paste(tab, "121\nHHH")
    tab.expect_text("#position-error", "Give the number of mines")
    tab["[name=mines]"].fill("2")
    tab.keyboard.press("Enter")
    expect_position(tab, "121/HHH", "safe")
    paste(tab, "https://example.org/analysis?position=H1&mines=1&variant=classic")
    expect_position(tab, "H1", "solved")


def test_a_click_on_the_board_keeps_a_position_that_was_just_typed(tab):
    tab.page.goto("/analysis?position=HHHHHH&mines=2")
    tab["[name=position]"].fill("1H1HHH")
    tab.click(5, 0)
    expect_position(tab, "1H1HHH", "safe")
    tab.click(4, 0)
    expect_position(tab, "1H1H1H", "safe")
