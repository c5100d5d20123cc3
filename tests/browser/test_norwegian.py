def test_the_scripts_speak_norwegian(open_tab):
    tab = open_tab(locale="nb-NO")
    tab.start(board="*....*.")
    tab.cell(1, 0).press("h")
    tab.expect_text("#notice", "Du kan bare få hint mens spillet er i gang")
    tab.keyboard.press("Enter")
    tab.expect_move_count(1)

    release = tab.hold_requests()
    tab.click(6, 0, "right")
    tab.expect(tab["[data-pending]"]).to_have_accessible_name("flagg, rad 1, kolonne 7")
    release()
    tab.expect_move_count(2)

    tab["#show-odds"].click()
    name = tab.expect(tab.cell(0, 0)).to_have_accessible_name
    name("lukket, rad 1, kolonne 1; 50 % risiko")
    tab.cell(2, 0).press("a")
    tab.expect_text("#announce", "til venstre: 1; til høyre: lukket")
    tab.keyboard.press("o")
    name("lukket, rad 1, kolonne 1")

    tab.page.select_option("#level", "custom")
    for field, value in {"width": "10", "height": "20", "mines": "25"}.items():
        tab[f"#{field}"].fill(value)
    tab.expect_text("#density", "12,5 % miner")


def test_the_switch_is_in_a_phones_menu_and_needs_no_script(open_tab):
    phone = open_tab(java_script_enabled=False, viewport={"width": 360, "height": 740})
    phone.page.goto("/scores?level=expert")
    phone["#open-menu"].click()
    phone.page.get_by_role("button", name="Norsk").click()
    phone.expect(phone["html"]).to_have_attribute("lang", "nb")
    assert phone.page.url.endswith("/scores?level=expert")
