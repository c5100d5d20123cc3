"""The look of a full statistics page."""

import re
from datetime import datetime, timedelta

from tests.support.browser.axe import COLOUR_RULES, find_violations
from tests.support.player import THREE_MINES

CUT_FILTERS = """(selects) => selects.filter((select) => {
  const given = select.offsetWidth;
  select.style.cssText = "width: max-content; max-width: none";
  return select.offsetWidth > given;
}).map((select) => select.name)"""


def open_full_stats(tab):
    """Play ten ranked wins, a reviewed loss and three unfinished games, then open /stats."""
    post = tab.context.request.post
    for _ in range(10):
        game = post("/games", form={"moves": "reveal:4,4"}).url
        safe = (f"reveal:{x},{y}" for (x, y), c in tab.server.layout(game).items() if c == ".")
        post(f"{game}/moves", form={"moves": " ".join(safe)})
    post(post("/games", form={"board": THREE_MINES, "moves": "reveal:0,0"}).url + "/verdict")
    for _ in range(3):
        post("/games", form={"moves": "reveal:4,4"})
    tab.page.goto("/stats")


def test_the_offer_lies_across_the_page_above_the_cards_and_the_history(tab):
    open_full_stats(tab)
    header, offer, cards, history = (
        tab[each].bounding_box()
        for each in (".stats > header", "#recovery-offer", ".summaries", "#games")
    )
    assert offer["width"] == header["width"]
    assert offer["y"] < cards["y"] == history["y"]
    assert cards["x"] < history["x"]


def test_no_filter_is_cut_and_the_buttons_have_room(open_tab):
    tab = open_tab(locale="nb-NO")
    open_full_stats(tab)
    for width, height in (360, 640), (740, 360), (1000, 625), (1366, 625):
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.reload()
        assert tab["#games select"].evaluate_all(CUT_FILTERS) == [], width
        buttons = tab[".player-actions a:visible"].all()
        rows = {each.bounding_box()["y"] for each in buttons}
        assert len(rows) == (2 if width == 360 else 1), width


def test_axe_finds_no_fault(tab):
    open_full_stats(tab)
    tab.expect(tab[".trend"]).to_have_count(3)
    assert find_violations(tab) == []
    tab["main details"].evaluate_all("(all) => all.forEach((each) => (each.open = true))")
    assert find_violations(tab) == []
    tab.change_settings(theme="dark")
    assert find_violations(tab, COLOUR_RULES) == []


def test_a_win_has_the_same_local_day_in_the_list_of_times_and_in_the_history(open_tab):
    tab = open_tab(timezone_id="Pacific/Kiritimati", locale="nb-NO")  # Tomorrow, at noon UTC.
    open_full_stats(tab)
    day = datetime.fromisoformat(tab["#history time"].last.get_attribute("datetime"))
    day = f"{day + timedelta(hours=14):%d.%m.%Y}"
    tab.expect(tab["#history time"].last).to_contain_text(day)
    tab.expect(tab[".trend li"].first).to_have_text(re.compile(f" {day}$"))


def test_the_key_to_the_causes_has_the_colours_of_its_bar_also_in_forced_colours(open_tab):
    tab = open_tab(forced_colors="active")
    open_full_stats(tab)
    swatch = "(part) => getComputedStyle(part, '::before').backgroundColor"
    for part in ("luck", "mistakes"):
        assert tab[f".parts .{part}"].evaluate(swatch) == tab.style(f"rect.{part}", "fill")


def test_a_custom_games_row_takes_three_lines_on_a_phone(open_tab):
    tab = open_tab(locale="nb-NO", viewport={"width": 360, "height": 640})
    tab.start(board=THREE_MINES, moves="reveal:0,0")
    tab.page.goto("/stats")
    line = float(tab.style("#history td.name", "lineHeight").removesuffix("px"))
    assert tab["#history td.name"].bounding_box()["height"] < 4 * line
