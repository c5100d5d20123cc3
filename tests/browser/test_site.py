import pytest


@pytest.mark.journey
def test_a_visitor_reads_the_help_and_keeps_a_theme_and_a_language(tab):
    tab.page.goto("/")
    tab["#open-settings"].click()
    tab["#settings"].get_by_role("link", name="Help").click()
    tab.page.wait_for_url("/help")
    tab.change_settings(theme="dark")
    tab.page.get_by_role("button", name="Norsk").click()
    tab.expect(tab["html"]).to_have_attribute("lang", "nb")
    tab.page.goto("/privacy")
    tab.expect_text("h1", "Personvern")
    assert tab.style("html", "colorScheme") == "dark"
