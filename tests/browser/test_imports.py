import re

import pytest

from tests.browser.test_access import faults
from tests.support.replay_files import evf_file, needs_library
from tests.support.servers import until

pytestmark = needs_library
LOSS = evf_file(script="0 left 0,2; 1500 left 0,0")
DROP = """(files) => {
  const held = new DataTransfer();
  for (const [name, bytes] of files) held.items.add(new File([new Uint8Array(bytes)], name));
  return held;
}"""


def chosen(**files):
    return [
        {"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()
    ]


@pytest.fixture
def page(table):
    table.page.goto("/imports")
    table["#import.scripted"].wait_for()
    return table.page


def test_a_file_chosen_by_keyboard_leads_to_its_replay_which_downloads(table, page):
    with page.expect_file_chooser() as chooser:
        table["#file"].press("Enter")
    chooser.value.set_files(chosen(win=evf_file()))
    table.says("h1", "Imported game")
    table["#download"].press("Enter")
    assert faults(table, "system") == []
    with page.expect_download() as download:
        page.get_by_role("link", name="The replay (EVF)").click()
    assert download.value.suggested_filename == "minesweeper-5x3-2.500s.evf"


def test_dropped_files_each_get_a_line_with_a_runs_refusals_first(table, page):
    files = {"win": evf_file(), "<b>notes": b"Dear diary", "loss": LOSS, "copy": LOSS}
    held = page.evaluate_handle(DROP, [[name, list(data)] for name, data in files.items()])
    table["h1"].dispatch_event("dragover", {"dataTransfer": held})
    table.expect(table["#import"]).to_have_class(re.compile("dropping"))
    table["h1"].dispatch_event("drop", {"dataTransfer": held})
    table.says("#import-status", "Imported: 2. Here already: 1. Refused: 1.")
    table["#file"].set_input_files(chosen(empty=b"", again=LOSS))
    lines = [
        "empty",
        "again.*Here already",
        "Earlier.*Imported: 2. Here already: 1. Refused: 1.",
        "<b>notes.*not a replay",
        "copy.*Here already",
        "loss.*Lost after 1.500",
        "win.*Won in",
    ]
    table.expect(table["#outcomes li"]).to_have_text([re.compile(each, re.S) for each in lines])
    assert faults(table, "system") == []


def test_the_outcomes_are_still_there_after_a_look_at_a_game_or_the_history(table, page):
    table.start(board=".*", moves="reveal:0,0")
    page.goto("/imports")
    table["#import.scripted #file"].set_input_files(chosen(win=evf_file(), loss=LOSS))
    table.says("#import-status", "Imported: 2.")
    page.get_by_role("link", name="Won in").click()
    table.says("h1", "Imported game")
    page.go_back()
    table.says("#import-status", "Imported: 2.")
    page.get_by_role("link", name="See your games").click()
    table.expect(table["#history .tag"]).to_have_text(["imported"] * 2)
    page.go_back()
    table.expect(table["#outcomes li:visible"]).to_have_count(2)


def test_a_dropped_folder_gives_the_replays_in_it(table, page, tmp_path):
    (tmp_path / "2019").mkdir()
    for name, data in ("a.EVF", evf_file()), ("2019/b.evf", LOSS), ("arbiter.exe", b"MZ"):
        (tmp_path / name).write_bytes(data)
    held = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        table.devtools.send(
            "Input.dispatchDragEvent", {"type": step, "x": 300, "y": 200, "data": held}
        )
    table.says("#import-status", "Imported: 2. Here already: 0. Refused: 0.")


def test_a_file_that_is_too_large_is_refused_in_place(table, page):
    # A live region speaks only if it was there before its words.
    regions = page.get_by_role("status").element_handles()
    table["#file"].set_input_files(chosen(film=bytes(2**20 + 1)))
    table.says("#outcomes", "up to 1 MB")
    assert any("up to 1 MB" in region.text_content() for region in regions)
    assert page.url.endswith("/imports")


def test_a_rate_limit_is_waited_out(table, page):
    page.route(
        "**/imports", lambda route: route.fulfill(status=429, headers={"Retry-After": "1"}), times=1
    )
    table["#file"].set_input_files(chosen(win=evf_file(), loss=LOSS))
    table.says("#import-status", "Imported: 2.")


def test_a_wait_can_be_stopped(table, page):
    page.route(
        "**/imports", lambda route: route.fulfill(status=429, headers={"Retry-After": "999"})
    )
    table["#file"].set_input_files(chosen(win=evf_file(), loss=LOSS))
    table.says("#import-status", "Waiting for the server, at 1 of 2")
    table["#stop-importing"].press("Enter")
    table.says("#import-status", "Stopped after 0 of 2. Imported: 0. Here already: 0. Refused: 0.")
    table.expect(table["#import-status"]).to_be_focused()
    table.expect(table["#outcomes li"]).to_have_count(1)


def test_stop_ends_the_request_under_way_and_the_file_can_be_chosen_again(table, page):
    page.route("**/imports", lambda route: route.fetch(), times=1)  # Stored, and never answered.
    with page.expect_request("**/imports"):
        table["#file"].set_input_files(chosen(win=evf_file(), loss=LOSS))
    until(lambda: "data-outcome" in table.context.request.get("/stats").text())
    with page.expect_event("requestfailed"):
        table["#stop-importing"].click()
    table.says("#import-status", "Stopped after 0 of 2.")
    table.says("#outcomes", "before the server confirmed it")
    table["#file"].set_input_files(chosen(win=evf_file(), loss=LOSS))
    table.expect(table["#import-status"]).to_have_text("Imported: 1. Here already: 1. Refused: 0.")


def test_the_form_works_without_script(sit_down):
    table = sit_down(java_script_enabled=False)
    table.page.goto("/imports")
    for data, place, text in (b"Dear diary", "#import", "not a replay"), (LOSS, "h1", "Imported"):
        table["#file"].set_input_files(chosen(game=data))
        table["#import [type=submit]"].click()
        table.says(place, text)
