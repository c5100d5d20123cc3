from datetime import datetime, timedelta

from tests.support.player import THREE_MINES


def test_the_history_is_paged_in_place_and_keeps_the_focus(table):
    for _ in range(21):
        table.context.request.post("/games", form={"board": THREE_MINES, "moves": "reveal:0,0"})
    table.page.goto("/stats")
    table.page.evaluate("window.sameDocument = true")
    table["#history-next"].press("Enter")
    table.says("#history", "Page 2 of 2")
    table.expect(table["#history-prev"]).to_be_focused()
    assert table.page.evaluate("[window.sameDocument, location.search]") == [True, "?page=2"]
    table.page.go_back()
    table.says("#history", "Page 1 of 2")


def test_a_new_page_of_the_history_shows_from_its_top(phone):
    for _ in range(41):
        phone.context.request.post("/games", form={"board": THREE_MINES, "moves": "reveal:0,0"})
    phone.page.goto("/stats")
    phone["#history-next"].tap()
    phone.says("#history", "Page 2 of 3")
    phone.expect(phone["#history tbody tr"].first).to_be_in_viewport()


def test_another_days_table_is_swapped_in(table):
    table.page.goto("/daily")
    table.page.evaluate("window.countdown = document.getElementById('countdown')")
    table.page.get_by_role("link", name="The day before").click()
    table.says("caption", "The table of")
    table.page.get_by_role("link", name="The day after").click()
    table.says("caption", "Today’s table")
    assert table.page.evaluate("window.countdown.isConnected")


def test_the_history_is_filtered_in_place_and_its_times_are_local(sit_down):
    table = sit_down(timezone_id="Asia/Kathmandu", locale="nb-NO")
    for board in (THREE_MINES, ".*"):
        table.context.request.post("/games", form={"board": board, "moves": "reveal:0,0"})
    table.page.goto("/stats")
    times = table["#history time"]
    table.expect(times).to_have_count(2)
    status = table["#history-status[role=status]"].element_handle()
    table["[name=result]"].select_option("won")
    table.says("#history-status", "1 fullført spill.")
    assert status.evaluate("(region) => region.isConnected")
    table.expect(times).to_have_count(1)
    local = datetime.fromisoformat(times.get_attribute("datetime")) + timedelta(hours=5, minutes=45)
    table.expect(times).to_have_text(f"{local:%d.%m.%Y %H:%M}")
    table.page.reload()
    table.expect(table["[name=result]"]).to_have_value("won")
    table.expect(times).to_have_count(1)
    table.context.add_cookies([{"name": "language", "value": "en", "url": table.server.url}])
    table.page.reload()
    table.expect(times).to_have_text(f"{local:%Y-%m-%d %H:%M}")


def test_a_filter_keeps_the_focus_and_its_place_on_the_screen(phone):
    for _ in range(21):
        phone.context.request.post("/games", form={"board": THREE_MINES, "moves": "reveal:0,0"})
    phone.page.goto("/stats#games")
    for name, address, words in [
        ("sort", "sort=oldest", "Next page"),
        ("result", "result=won", "no such games"),
        ("result", "result=lost", "Page 1 of 2"),
    ]:
        select = phone[f"[name={name}]"]
        place = select.bounding_box()
        select.press("ArrowDown")
        phone.page.wait_for_url(f"**/stats?*{address}*")
        phone.says("#history", words)
        phone.expect(phone[".htmx-request"]).to_have_count(0)
        phone.expect(select).to_be_focused()
        assert select.bounding_box() == place
