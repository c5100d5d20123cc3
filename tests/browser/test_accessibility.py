import pytest

from tests.support.player import THREE_MINES

EVERY_NUMBER = "*.*.*.*.***.***.***/..*.*.*.*.*.*.*.*.*/......*.*...*.*.***/..................."
SAFE = [
    (x, y) for y, row in enumerate(EVERY_NUMBER.split("/")) for x, c in enumerate(row) if c == "."
]


def faults(tab, theme):
    from axe_playwright_python.sync_playwright import Axe

    found = [
        (violation["id"], node["html"])
        for violation in Axe().run(tab.page).response["violations"]
        for node in violation["nodes"]
    ]
    # The classic numbers keep their traditional colours, some of which are too faint.
    is_classic = theme in ("classic", "system")
    return [
        (rule, html)
        for rule, html in found
        if not (is_classic and rule == "color-contrast" and 'data-state="open"' in html)
    ]


def tour(tab):
    """Stops at every page, and at each state of the game."""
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
    tab.start(level="expert", moves="reveal:9,9")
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
    moves = " ".join(f"reveal:{x},{y}" for x, y in tab.cells_holding("."))
    tab.context.request.post(f"{game}/moves", form={"moves": moves})
    tab.page.reload()
    yield "won"
    for url in ("/scores", "/stats"):
        tab.page.goto(url)
        yield url


@pytest.mark.parametrize(
    ("theme", "screen"),
    [
        ("classic", "tab"),
        ("dark", "tab"),
        ("contrast", "tab"),
        ("classic", "phone"),
        ("system", "phone"),
    ],
)
def test_axe_finds_nothing_and_no_page_scrolls_sideways(request, theme, screen):
    tab = request.getfixturevalue(screen)
    tab.page.emulate_media(color_scheme="dark" if theme == "system" else "light")
    tab.page.goto("/")
    tab.change_settings(theme=theme)
    for stop in tour(tab):
        assert faults(tab, theme) == [], stop
        width = tab.page.evaluate("document.documentElement.scrollWidth")
        assert width <= tab.page.viewport_size["width"], stop


def test_forced_colours_reach_the_board(open_tab):
    tab = open_tab(forced_colors="active", color_scheme="dark")
    tab.start(board=THREE_MINES, moves="reveal:1,0")
    assert tab.style("#c-1-0", "color") == tab.style("body", "color")
    assert tab.style("#c-1-0", "backgroundColor") != tab.style("#c-0-0", "backgroundColor")
