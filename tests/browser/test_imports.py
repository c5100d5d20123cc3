import re

import pytest

from tests.support.browser.axe import find_violations
from tests.support.replay_files import evf_file, needs_toollib
from tests.support.servers import wait_until

pytestmark = needs_toollib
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
def page(tab):
    tab.page.goto("/imports")
    tab["#import.scripted"].wait_for()
    return tab.page


@pytest.mark.journey
def test_a_file_chosen_by_keyboard_leads_to_its_replay_which_downloads(tab, page):
    with page.expect_file_chooser() as chooser:
        tab["#file"].press("Enter")
    chooser.value.set_files(chosen(win=evf_file()))
    tab.expect_text("h1", "Imported game")
    tab["#download"].press("Enter")
    assert find_violations(tab) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="The replay (EVF)").click()
    assert download.value.suggested_filename == "minesweeper-5x3-2.500s.evf"


def test_dropped_files_each_get_a_line_with_a_runs_refusals_first(tab, page):
    files = {"win": evf_file(), "<b>notes": b"Dear diary", "loss": LOSS, "copy": LOSS}
    held = page.evaluate_handle(DROP, [[name, list(data)] for name, data in files.items()])
    tab["h1"].dispatch_event("dragover", {"dataTransfer": held})
    tab.expect(tab["#import"]).to_have_class(re.compile("dropping"))
    tab["h1"].dispatch_event("drop", {"dataTransfer": held})
    tab.expect_text("#import-status", "Imported: 2. Here already: 1. Refused: 1.")
    tab["#file"].set_input_files(chosen(empty=b"", again=LOSS))
    lines = [
        "empty",
        "again.*Here already",
        "Earlier.*Imported: 2. Here already: 1. Refused: 1.",
        "<b>notes.*not a replay",
        "copy.*Here already",
        "loss.*Lost after 1.500",
        "win.*Won in",
    ]
    tab.expect(tab["#outcomes li"]).to_have_text([re.compile(each, re.S) for each in lines])
    assert find_violations(tab) == []


def test_the_outcomes_are_still_there_after_a_look_at_a_game_or_the_history(tab, page):
    tab.start(board=".*", moves="reveal:0,0")
    page.goto("/imports")
    tab["#import.scripted #file"].set_input_files(chosen(win=evf_file(), loss=LOSS))
    tab.expect_text("#import-status", "Imported: 2.")
    page.get_by_role("link", name="Won in").click()
    tab.expect_text("h1", "Imported game")
    page.go_back()
    tab.expect_text("#import-status", "Imported: 2.")
    page.get_by_role("link", name="See your games").click()
    tab.expect(tab["#history .tag"]).to_have_text(["imported"] * 2)
    page.go_back()
    tab.expect(tab["#outcomes li:visible"]).to_have_count(2)


def test_a_dropped_folder_gives_the_replays_in_it(tab, page, tmp_path):
    (tmp_path / "2019").mkdir()
    for name, data in ("a.EVF", evf_file()), ("2019/b.evf", LOSS), ("arbiter.exe", b"MZ"):
        (tmp_path / name).write_bytes(data)
    held = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        tab.devtools.send(
            "Input.dispatchDragEvent", {"type": step, "x": 300, "y": 200, "data": held}
        )
    tab.expect_text("#import-status", "Imported: 2. Here already: 0. Refused: 0.")


def test_a_file_that_is_too_large_is_refused_in_place(tab, page):
    # A live region speaks only if it was there before its words.
    regions = page.get_by_role("status").element_handles()
    tab["#file"].set_input_files(chosen(film=bytes(2**20 + 1)))
    tab.expect_text("#outcomes", "up to 1 MB")
    assert any("up to 1 MB" in region.text_content() for region in regions)
    assert page.url.endswith("/imports")


def test_a_rate_limit_is_waited_out(tab, page):
    page.route(
        "**/imports", lambda route: route.fulfill(status=429, headers={"Retry-After": "1"}), times=1
    )
    tab["#file"].set_input_files(chosen(win=evf_file(), loss=LOSS))
    tab.expect_text("#import-status", "Imported: 2.")


def test_a_wait_can_be_stopped(tab, page):
    page.route(
        "**/imports", lambda route: route.fulfill(status=429, headers={"Retry-After": "999"})
    )
    tab["#file"].set_input_files(chosen(win=evf_file(), loss=LOSS))
    tab.expect_text("#import-status", "Waiting for the server, at 1 of 2")
    tab["#stop-importing"].press("Enter")
    tab.expect_text(
        "#import-status", "Stopped after 0 of 2. Imported: 0. Here already: 0. Refused: 0."
    )
    tab.expect(tab["#import-status"]).to_be_focused()
    tab.expect(tab["#outcomes li"]).to_have_count(1)


def test_stop_ends_the_request_under_way_and_the_file_can_be_chosen_again(tab, page):
    tab.context.request.get("/stats")  # Get the cookie now, or two requests would each bring one.
    page.route("**/imports", lambda route: route.fetch(), times=1)  # Stored, and never answered.
    with page.expect_request("**/imports"):
        tab["#file"].set_input_files(chosen(win=evf_file(), loss=LOSS))
    wait_until(lambda: "data-outcome" in tab.context.request.get("/stats").text())
    with page.expect_event("requestfailed"):
        tab["#stop-importing"].click()
    tab.expect_text("#import-status", "Stopped after 0 of 2.")
    tab.expect_text("#outcomes", "before the server confirmed it")
    tab["#file"].set_input_files(chosen(win=evf_file(), loss=LOSS))
    tab.expect(tab["#import-status"]).to_have_text("Imported: 1. Here already: 1. Refused: 0.")


def test_the_form_works_without_script(open_tab):
    tab = open_tab(java_script_enabled=False)
    tab.page.goto("/imports")
    for data, place, text in (b"Dear diary", "#import", "not a replay"), (LOSS, "h1", "Imported"):
        tab["#file"].set_input_files(chosen(game=data))
        tab["#import [type=submit]"].click()
        tab.expect_text(place, text)
