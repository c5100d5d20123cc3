import pytest

from tests.support.browser.axe import COLOUR_RULES, find_violations
from tests.support.browser.screens import DESKTOP, PHONE
from tests.support.player import THREE_MINES

EVERY_NUMBER = "*.*.*.*.***.***.***/..*.*.*.*.*.*.*.*.*/......*.*...*.*.***/..................."
SAFE = [
    (x, y) for y, row in enumerate(EVERY_NUMBER.split("/")) for x, c in enumerate(row) if c == "."
]


def tour(tab):
    """Visit every page and each state of the game, and yield a name for each."""
    for url in ("/", "/help", "/privacy", "/daily", "/stats", "/scores?level=expert", "/nowhere"):
        tab.page.goto(url)
        yield url
    for url in ("/learn", "/learn/first-game?step=2", "/races", "/player/devices"):
        tab.page.goto(url)
        yield url
    tab["#open-settings"].click()
    yield "settings"
    reveals = " ".join(f"reveal:{x},{y}" for x, y in SAFE[1:-20])
    tab.start(board=EVERY_NUMBER, moves=reveals)
    yield "numbers"
    negative = EVERY_NUMBER.replace("*", "-")
    tab.start(board=negative, variant="negative", moves=f"{reveals} negative-flag:0,0")
    tab["#level"].select_option("custom")
    tab["#width"].fill("1")
    tab["#start"].click()
    tab.expect_text("#custom", "from 5 to 100")
    yield "negative numbers, and a refused custom board"
    tab["#pause"].click()
    tab.expect_state("paused")
    yield "paused"
    tab.cell(0, 0).press("?")
    yield "keys"
    tab.start(level="beginner", moves="reveal:4,4")
    tab["#show-odds"].click()
    yield "consent"
    tab.keyboard.press("Enter")
    tab.expect_text("#hint", "risk")
    yield "odds"
    tab.start(board=THREE_MINES, moves="flag:1,1 question:4,2 reveal:0,0")
    tab.expect_text("#verdict", "Bad luck")
    yield "lost"
    tab.start(board=EVERY_NUMBER, moves=f"{reveals} reveal:0,0")
    tab["#verdict a"].click()
    tab.expect_text("#comment", "Next move")
    yield "replay"
    game = tab.start(moves="reveal:4,4")
    moves = " ".join(f"reveal:{x},{y}" for x, y in tab.find_cells("."))
    tab.context.request.post(f"{game}/moves", form={"moves": moves})
    tab.page.reload()
    yield "won"
    for url in ("/scores", "/stats"):
        tab.page.goto(url)
        yield url


def set_theme(tab, theme):
    tab.page.evaluate("(theme) => { document.documentElement.dataset.theme = theme; }", theme)


@pytest.mark.parametrize(
    ("screen", "themes"),
    [(DESKTOP, ["classic", "dark", "contrast"]), (PHONE, ["system"])],
    ids=["desktop", "phone"],
)
def test_axe_finds_nothing_and_no_page_scrolls_sideways(open_tab, screen, themes):
    tab = open_tab(**screen, color_scheme="dark")  # Otherwise "system" would look like "classic".
    for stop in tour(tab):
        set_theme(tab, themes[0])
        assert find_violations(tab) == [], stop
        for theme in themes[1:]:
            set_theme(tab, theme)
            assert find_violations(tab, COLOUR_RULES) == [], (stop, theme)
        width = tab.page.evaluate("document.documentElement.scrollWidth")
        assert width <= tab.page.viewport_size["width"], stop


def test_forced_colours_reach_the_board(open_tab):
    tab = open_tab(forced_colors="active", color_scheme="dark")
    tab.start(board=THREE_MINES, moves="reveal:1,0")
    assert tab.style("#c-1-0", "color") == tab.style("body", "color")
    assert tab.style("#c-1-0", "backgroundColor") != tab.style("#c-0-0", "backgroundColor")
