from tests.browser.conftest import DESKTOP


def test_the_scripts_speak_norwegian(sit_down):
    table = sit_down(locale="nb-NO", **DESKTOP)
    table.start(board="*....*.")
    table.cell(1, 0).press("h")
    table.says("#notice", "Du kan bare få hint mens spillet er i gang")
    table.keyboard.press("Enter")
    table.has_logged(1)

    release = table.hold_requests()
    table.click(6, 0, "right")
    table.expect(table["[data-pending]"]).to_have_accessible_name("flagg, rad 1, kolonne 7")
    release()
    table.has_logged(2)

    table["#show-odds"].click()
    name = table.expect(table.cell(0, 0)).to_have_accessible_name
    name("lukket, rad 1, kolonne 1; 50 % risiko")
    table.cell(2, 0).press("a")
    table.says("#announce", "til venstre: 1; til høyre: lukket")
    table.keyboard.press("o")
    name("lukket, rad 1, kolonne 1")

    table.page.select_option("#level", "custom")
    for field, value in {"width": "10", "height": "20", "mines": "25"}.items():
        table[f"#{field}"].fill(value)
    table.says("#density", "12,5 % miner")


def test_the_switch_is_in_a_phones_menu_and_needs_no_script(sit_down):
    phone = sit_down(java_script_enabled=False, viewport={"width": 360, "height": 740})
    phone.page.goto("/scores?level=expert")
    phone["#open-menu"].click()
    phone.page.get_by_role("button", name="Norsk").click()
    phone.expect(phone["html"]).to_have_attribute("lang", "nb")
    assert phone.page.url.endswith("/scores?level=expert")
