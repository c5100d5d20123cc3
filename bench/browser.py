"""Times real clicks in Chromium, against a server on loopback."""

import sys
import time
from pathlib import Path
from statistics import median
from typing import Literal

from playwright.sync_api import Browser, sync_playwright

from bench import report
from bench.baseline_app import EMPTY
from bench.boards import one_mine, striped, walled_corner
from tests.support.browser import chromium
from tests.support.browser.chromium_tab import Tab
from tests.support.servers import Server

PAUSE_MS = 100
ROUND_TRIP_MS = 150


def run(folder: Path) -> None:
    database = f"sqlite:///{folder / 'browser.sqlite3'}"
    command = (sys.executable, "-m", "bench.baseline_app")
    with Server(database, command) as server, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for measure in (_near_server, _steady_clicks, _far_server, _scrubbing, _first_visit):
            measure(_open_page(browser, server))


def _open_page(browser: Browser, server: Server) -> Tab:
    context = browser.new_context(base_url=server.url, viewport={"width": 1440, "height": 900})
    context.add_init_script(path=Path(__file__).with_name("probes.js"))
    return Tab(context, server)


def _probe(table: Tab, probe: str, point: tuple[float, float]) -> float:
    table.page.evaluate(f"probes.{probe}")
    table.mouse.move(*point)
    table.mouse.down()
    table.page.wait_for_timeout(PAUSE_MS / 2)
    table.mouse.up()
    table.page.wait_for_timeout(PAUSE_MS / 2)
    return float(table.page.evaluate("probes.result"))


def _fetch(table: Tab) -> float:
    return _probe(table, f"watchFetch('{EMPTY}')", (5, 500))


def _reveal(table: Tab, x: int, y: int) -> float:
    return _probe(table, f"watch('c-{x}-{y}')", table.centre(x, y))


def _single_cells(table: Tab, width: int, height: int) -> tuple[float, float]:
    """Return the median times of a reveal and of a bare fetch, measured alternately."""
    table.start(board=striped(width, height)[0])
    pairs = [(_reveal(table, x, y), _fetch(table)) for x, y in striped(30, 6)[1]]
    return _medians(pairs)


def _medians(pairs: list[tuple[float, float]]) -> tuple[float, float]:
    return median(shown for shown, _ in pairs), median(fetched for _, fetched in pairs)


def _cascade(table: Tab, board: str, times: int) -> tuple[float, float]:
    table.start(board=board)
    found = []
    for _ in range(times):
        # The first move also saves the game, so a flag is placed and removed before the timed
        # reveal.
        table.click(1, 0, "right")
        table.click(1, 0, "right")
        table.expect_move_count(2)
        fetch_ms = _fetch(table)
        found.append((_reveal(table, 0, 0), fetch_ms))
        table.keyboard.press("F2")
    return _medians(found)


def _near_server(table: Tab) -> None:
    cell_ms, fetch_ms = _single_cells(table, 30, 16)
    report.ratio("Release to cell shown", cell_ms, "a bare fetch", fetch_ms, 2.5)
    cascade_ms, fetch_ms = _cascade(table, walled_corner(30, 16), times=40)
    report.ratio("Release to whole board shown", cascade_ms, "a bare fetch", fetch_ms, 5)
    winning_ms, fetch_ms = _cascade(table, one_mine(30, 16), times=40)
    report.ratio("... when that wins, with the result", winning_ms, "a bare fetch", fetch_ms, 5)

    huge_ms, _ = _single_cells(table, 100, 100)
    report.ratio("Release to cell shown on 100 x 100", huge_ms, "Expert", cell_ms, None)
    huge_ms, _ = _cascade(table, one_mine(100, 100), times=7)
    report.ratio("Release to all of 100 x 100 shown", huge_ms, "Expert", winning_ms, 30)


def _steady_clicks(table: Tab) -> None:
    board, cells = striped(30, 16)
    table.start(board=board, moves="reveal:29,14")
    table.slow_down(ROUND_TRIP_MS)
    round_trip = median(_fetch(table) for _ in range(15))
    points = [table.centre(x, y) for x, y in cells[:120]]
    table.page.evaluate("probes.watchAll()")
    began = time.perf_counter()
    for number, point in enumerate(points):
        table.page.wait_for_timeout(max(0, 1000 * (began + number / 8 - time.perf_counter())))
        table.mouse.click(*point)
    table.expect_move_count(len(points) + 1)
    times = table.page.evaluate("probes.times")
    report.ratio("8 clicks a second: the median", median(times), "a round trip", round_trip, 1.15)
    slow = report.percentile(times, 0.95)
    report.ratio("... the 95th percentile", slow, "a round trip", round_trip, 1.3)


def _frames(table: Tab, x: int, button: Literal["left", "right"]) -> int:
    table.page.evaluate(f"probes.watchFrames('c-{x}-14')")
    table.point_at(x, 14)
    table.mouse.down(button=button)
    frames = int(table.page.evaluate("probes.result"))
    table.mouse.up(button=button)
    return frames


def _far_server(table: Tab) -> None:
    board, cells = striped(30, 16)
    table.start(board=board)
    table.slow_down(ROUND_TRIP_MS)
    points = [table.centre(x, y) for x, y in cells[:60]]
    for point in points[:-1]:
        table.mouse.click(*point, delay=95)
    behind = _probe(table, "watch('c-29-2')", points[-1])
    lost = len(points) - table["#board [data-state=open]"].count()
    beside = f" at a {ROUND_TRIP_MS} ms round trip"
    report.limit("60 clicks at 10 a second: lost", lost, 0, "clicks", beside)
    report.limit("... the board is right after", behind, 2 * ROUND_TRIP_MS + 100, "ms", beside)

    table.slow_down(2000)
    pressed = max(_frames(table, x, "left") for x in range(10))
    flagged = max(_frames(table, x, "right") for x in range(10, 20))
    report.limit("Pressed look, worst of 10", pressed, 1, "frame", " at a 2 s round trip")
    report.limit("Pending flag, worst of 10", flagged, 1, "frame", " at a 2 s round trip")


def _scrubbing(table: Tab) -> None:
    game = table.start(level="expert", moves="reveal:15,8")
    moves = [f"reveal:{x},{y}" for x, y in table.find_cells(".")]
    for some in (moves[:200], moves[200:]):
        table.context.request.post(f"{game}/moves", form={"moves": " ".join(some)})
    table.page.goto(f"{game}/replay")
    table["#review"].wait_for(timeout=120_000)
    times = table.page.evaluate("probes.scrub(40)")
    report.limit("Scrubbing Expert in 40 strides, the slowest", max(times), 1000 / 60, "ms")


def _first_visit(table: Tab) -> None:
    table.page.goto("/new?level=expert", wait_until="networkidle")
    sizes = table.page.evaluate(
        """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
            .map((entry) => [entry.transferSize, entry.decodedBodySize])"""
    )
    sent, plain = (sum(column) / 1000 for column in zip(*sizes, strict=True))
    beside = f" in {len(sizes)} files with their headers ({plain:.0f} KB uncompressed)"
    report.limit("A first visit", sent, 70, "KB", beside)
