from datetime import datetime, timedelta

import pytest

from tests.support.player import THREE_MINES


def test_the_history_is_paged_in_place_and_keeps_the_focus(tab):
    for _ in range(21):
        tab.context.request.post("/games", form={"board": THREE_MINES, "moves": "reveal:0,0"})
    tab.page.goto("/stats")
    tab.page.evaluate("window.sameDocument = true")
    tab["#history-next"].press("Enter")
    tab.expect_text("#history", "Page 2 of 2")
    tab.expect(tab["#history-prev"]).to_be_focused()
    assert tab.page.evaluate("[window.sameDocument, location.search]") == [True, "?page=2"]
    tab.page.go_back()
    tab.expect_text("#history", "Page 1 of 2")


def test_a_new_page_of_the_history_shows_from_its_top(phone):
    for _ in range(41):
        phone.context.request.post("/games", form={"board": THREE_MINES, "moves": "reveal:0,0"})
    phone.page.goto("/stats")
    phone["#history-next"].tap()
    phone.expect_text("#history", "Page 2 of 3")
    phone.expect(phone["#history tbody tr"].first).to_be_in_viewport()


def test_another_days_table_is_swapped_in(tab):
    tab.page.goto("/daily")
    tab.page.evaluate("window.countdown = document.getElementById('countdown')")
    tab.page.get_by_role("link", name="The day before").click()
    tab.expect_text("caption", "The table of")
    tab.page.get_by_role("link", name="The day after").click()
    tab.expect_text("caption", "Today’s table")
    assert tab.page.evaluate("window.countdown.isConnected")


@pytest.mark.journey
def test_the_history_is_filtered_in_place_and_its_times_are_local(open_tab):
    tab = open_tab(timezone_id="Asia/Kathmandu", locale="nb-NO")
    for board in (THREE_MINES, ".*"):
        tab.context.request.post("/games", form={"board": board, "moves": "reveal:0,0"})
    tab.page.goto("/stats")
    times = tab["#history time"]
    tab.expect(times).to_have_count(2)
    status = tab["#history-status[role=status]"].element_handle()
    tab["[name=result]"].select_option("won")
    tab.expect_text("#history-status", "1 fullført spill.")
    assert status.evaluate("(region) => region.isConnected")
    tab.expect(times).to_have_count(1)
    local = datetime.fromisoformat(times.get_attribute("datetime")) + timedelta(hours=5, minutes=45)
    tab.expect(times).to_have_text(f"{local:%d.%m.%Y %H:%M}")
    tab.page.reload()
    tab.expect(tab["[name=result]"]).to_have_value("won")
    tab.expect(times).to_have_count(1)
    tab.context.add_cookies([{"name": "language", "value": "en", "url": tab.server.url}])
    tab.page.reload()
    tab.expect(times).to_have_text(f"{local:%Y-%m-%d %H:%M}")


def test_a_filter_keeps_the_focus_and_its_place_on_the_screen(phone):
    for _ in range(21):
        phone.context.request.post("/games", form={"board": THREE_MINES, "moves": "reveal:0,0"})
    phone.page.goto("/stats#games")
    for name, address, words in [
        ("sort", "sort=oldest", "Next page"),
        ("result", "result=won", "no such games"),
        ("result", "result=no-flags", "no such games"),
        ("result", "result=lost", "Page 1 of 2"),
    ]:
        select = phone[f"[name={name}]"]
        place = select.bounding_box()
        select.press("ArrowDown")
        phone.page.wait_for_url(f"**/stats?*{address}*")
        phone.expect_text("#history", words)
        phone.expect(phone[".htmx-request"]).to_have_count(0)
        phone.expect(select).to_be_focused()
        assert select.bounding_box() == place
