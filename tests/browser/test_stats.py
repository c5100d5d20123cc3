"""The look of a full statistics page."""

import re
from datetime import datetime, timedelta

import pytest

from tests.browser.test_access import faults
from tests.support.player import THREE_MINES

CUT_FILTERS = """(selects) => selects.filter((select) => {
  const given = select.offsetWidth;
  select.style.cssText = "width: max-content; max-width: none";
  return select.offsetWidth > given;
}).map((select) => select.name)"""


def fill(table):
    """Ranked wins with all their trends, a reviewed loss, a folded card and a run of left games."""
    post = table.context.request.post
    for _ in range(10):
        game = post("/games", form={"moves": "reveal:4,4"}).url
        safe = (f"reveal:{x},{y}" for (x, y), c in table.server.layout(game).items() if c == ".")
        post(f"{game}/moves", form={"moves": " ".join(safe)})
    post(post("/games", form={"board": THREE_MINES, "moves": "reveal:0,0"}).url + "/verdict")
    for _ in range(3):
        post("/games", form={"moves": "reveal:4,4"})
    table.page.goto("/stats")


def test_the_offer_lies_across_the_page_above_the_cards_and_the_history(table):
    fill(table)
    header, offer, cards, history = (
        table[each].bounding_box()
        for each in (".stats > header", "#recovery-offer", ".summaries", "#games")
    )
    assert offer["width"] == header["width"]
    assert offer["y"] < cards["y"] == history["y"]
    assert cards["x"] < history["x"]


def test_no_filter_is_cut_and_the_buttons_have_room(sit_down):
    table = sit_down(locale="nb-NO")
    fill(table)
    for width, height in (360, 640), (740, 360), (1000, 625), (1366, 625):
        table.page.set_viewport_size({"width": width, "height": height})
        table.page.reload()
        assert table["#games select"].evaluate_all(CUT_FILTERS) == [], width
        buttons = table[".player-actions a:visible"].all()
        rows = {each.bounding_box()["y"] for each in buttons}
        assert len(rows) == (2 if width == 360 else 1), width


@pytest.mark.parametrize("theme", ["classic", "dark"])
def test_axe_finds_no_fault(table, theme):
    fill(table)
    table.prefer(theme=theme)
    table.expect(table[".trend"]).to_have_count(3)
    assert faults(table, theme) == []
    table["main details"].evaluate_all("(all) => all.forEach((each) => (each.open = true))")
    assert faults(table, theme) == []


def test_a_win_has_the_same_local_day_in_the_list_of_times_and_in_the_history(sit_down):
    table = sit_down(timezone_id="Pacific/Kiritimati", locale="nb-NO")  # Tomorrow, at noon UTC.
    fill(table)
    day = datetime.fromisoformat(table["#history time"].last.get_attribute("datetime"))
    day = f"{day + timedelta(hours=14):%d.%m.%Y}"
    table.expect(table["#history time"].last).to_contain_text(day)
    table.expect(table[".trend li"].first).to_have_text(re.compile(f" {day}$"))


def test_the_key_to_the_causes_has_the_colours_of_its_bar_also_in_forced_colours(sit_down):
    table = sit_down(forced_colors="active")
    fill(table)
    swatch = "(part) => getComputedStyle(part, '::before').backgroundColor"
    for part in ("luck", "mistakes"):
        assert table[f".parts .{part}"].evaluate(swatch) == table.style(f"rect.{part}", "fill")


def test_a_custom_games_row_takes_three_lines_on_a_phone(sit_down):
    table = sit_down(locale="nb-NO", viewport={"width": 360, "height": 640})
    table.start(board=THREE_MINES, moves="reveal:0,0")
    table.page.goto("/stats")
    line = float(table.style("#history td.name", "lineHeight").removesuffix("px"))
    assert table["#history td.name"].bounding_box()["height"] < 4 * line
