import pytest

from tests.support.player import THREE_MINES

EVERY_NUMBER = "*.*.*.*.***.***.***/..*.*.*.*.*.*.*.*.*/......*.*...*.*.***/..................."
SAFE = [
    (x, y) for y, row in enumerate(EVERY_NUMBER.split("/")) for x, c in enumerate(row) if c == "."
]


def faults(table, theme):
    from axe_playwright_python.sync_playwright import Axe

    found = [
        (violation["id"], node["html"])
        for violation in Axe().run(table.page).response["violations"]
        for node in violation["nodes"]
    ]
    # The classic numbers keep their traditional colours, some of which are too faint.
    is_classic = theme in ("classic", "system")
    return [
        (rule, html)
        for rule, html in found
        if not (is_classic and rule == "color-contrast" and 'data-state="open"' in html)
    ]


def tour(table):
    """Stops at every page, and at each state of the game."""
    for url in ("/", "/help", "/privacy", "/daily", "/stats", "/scores?level=expert", "/nowhere"):
        table.page.goto(url)
        yield url
    for url in ("/learn", "/learn/first-game?step=2", "/races", "/player/devices"):
        table.page.goto(url)
        yield url
    table["#open-settings"].click()
    yield "settings"
    reveals = " ".join(f"reveal:{x},{y}" for x, y in SAFE[1:-20])
    table.start(board=EVERY_NUMBER, moves=reveals)
    yield "numbers"
    negative = EVERY_NUMBER.replace("*", "-")
    table.start(board=negative, variant="negative", moves=f"{reveals} negative-flag:0,0")
    table["#level"].select_option("custom")
    table["#width"].fill("1")
    table["#start"].click()
    table.says("#custom", "from 5 to 100")
    yield "negative numbers, and a refused custom board"
    table["#pause"].click()
    table.is_in("paused")
    yield "paused"
    table.cell(0, 0).press("?")
    yield "keys"
    table.start(level="expert", moves="reveal:9,9")
    table["#show-odds"].click()
    yield "consent"
    table.keyboard.press("Enter")
    table.says("#hint", "risk")
    yield "odds"
    table.start(board=THREE_MINES, moves="flag:1,1 question:4,2 reveal:0,0")
    table.says("#verdict", "Bad luck")
    yield "lost"
    table.start(board=EVERY_NUMBER, moves=f"{reveals} reveal:0,0")
    table["#verdict a"].click()
    table.says("#comment", "Next move")
    yield "replay"
    game = table.start(moves="reveal:4,4")
    moves = " ".join(f"reveal:{x},{y}" for x, y in table.cells_holding("."))
    table.context.request.post(f"{game}/moves", form={"moves": moves})
    table.page.reload()
    yield "won"
    for url in ("/scores", "/stats"):
        table.page.goto(url)
        yield url


@pytest.mark.parametrize(
    ("theme", "screen"),
    [
        ("classic", "table"),
        ("dark", "table"),
        ("contrast", "table"),
        ("classic", "phone"),
        ("system", "phone"),
    ],
)
def test_axe_finds_nothing_and_no_page_scrolls_sideways(request, theme, screen):
    table = request.getfixturevalue(screen)
    table.page.emulate_media(color_scheme="dark" if theme == "system" else "light")
    table.page.goto("/")
    table.prefer(theme=theme)
    for stop in tour(table):
        assert faults(table, theme) == [], stop
        width = table.page.evaluate("document.documentElement.scrollWidth")
        assert width <= table.page.viewport_size["width"], stop


def test_forced_colours_reach_the_board(sit_down):
    table = sit_down(forced_colors="active", color_scheme="dark")
    table.start(board=THREE_MINES, moves="reveal:1,0")
    assert table.style("#c-1-0", "color") == table.style("body", "color")
    assert table.style("#c-1-0", "backgroundColor") != table.style("#c-0-0", "backgroundColor")
