"""Compares the pages of a player who has 20,000 games with those of one who has 90."""

import hashlib
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from flask import Flask
from sqlalchemy import select

from bench import report
from bench.baseline_app import create_site
from bench.boards import striped
from bench.client import WsgiPlayer
from bench.databases import each_database
from models import GameRecord, db
from tests.support.long_history import insert_games
from web.admin.block_names import remove_name


def run(folder: Path) -> None:
    for kind, new_database in each_database(folder):
        app = create_site({"DATABASE_URL": new_database(), "RATELIMIT_ENABLED": False})
        _measure(kind, app)
        with app.app_context():
            db.engine.dispose()


def _player_with_games(app: Flask, games: int) -> tuple[WsgiPlayer, str]:
    """Return a player who has this many games, and the address of their latest win."""
    client = WsgiPlayer(app)
    del client.headers["HX-Request"]  # A fragment of /stats would leave out the figures.
    token = client.headers["Cookie"].removeprefix("player=")
    player_id = hashlib.sha256(token.encode()).hexdigest()[:32]
    insert_games(app, player_id, games)
    with app.app_context():
        own = select(GameRecord.id).filter_by(player_id=player_id)
        latest = db.session.scalar(own.order_by(GameRecord.created_at.desc()).limit(1))
    return client, f"/games/{latest}"


def _measure(kind: str, app: Flask) -> None:
    (long, long_win), (short, short_win) = (
        _player_with_games(app, 20_000),
        _player_with_games(app, 90),
    )
    report.line(kind, "")
    pages = {path: (path, path) for path in ("/stats", "/daily", "/")}
    pages["the history's last page"] = "/stats?page=667", "/stats?page=3"
    pages["a filter, far back"] = "/stats?result=won&page=400", "/stats?result=won&page=2"
    for name, (ours, theirs) in {**pages, "a win's result": (long_win, short_win)}.items():
        taken = [(long.time(ours, "GET"), short.time(theirs, "GET")) for _ in range(5)]
        many, few = map(median, zip(*taken, strict=True))
        report.ratio(f"... {name}", many, "90 games", few, None)

    sorted_ms = median(long.time("/stats?sort=speed", "GET") for _ in range(5))
    report.line("... sorted by 3BV/s", f"{sorted_ms:.0f} ms")
    report.line("... /stats.csv", f"{long.time('/stats.csv', 'GET'):.0f} ms")

    def post(path: str, **fields: str) -> None:
        browser = app.test_client(use_cookies=False)
        ms = report.timed(partial(browser.post, path, data=fields, headers=long.headers))
        report.limit(f"... the answer to {path}", ms, 3000, "ms")

    _beside_moves(app, "a rename", partial(post, "/player", name="Ann"))
    _beside_moves(app, "names remove", partial(remove_name, "Ann", with_scores=False))
    _beside_moves(app, "deleting", partial(post, "/player/delete", confirm="on"))
    _measure_merges(app)


def _measure_merges(app: Flask) -> None:
    browser, (joiner, _) = app.test_client(use_cookies=False), _player_with_games(app, 20_000)

    def join(code: str) -> None:
        answer = browser.post("/player/join", data={"code": code}, headers=joiner.headers)
        if answer.status_code != 303:
            raise RuntimeError(f"A merge got {answer.status}.")

    for games in (2000, 20_000):
        cookie = {"Cookie": _player_with_games(app, games)[0].headers["Cookie"]}
        page = browser.post("/player/link", headers=cookie).text
        [code] = re.findall(r'"link-code".*?>(.*?)<', page)
        _beside_moves(app, f"merging with {games:,}", partial(join, code))


def _beside_moves(app: Flask, what: str, begin: Callable[[], object]) -> None:
    def work() -> None:
        with app.app_context():
            begin()

    other, moves = WsgiPlayer(app), list[float]()
    board, cells = striped(30, 16)
    other.start(board=board, moves="reveal:{},{}".format(*cells.pop()))
    with ThreadPoolExecutor() as pool:
        start, working = time.perf_counter(), pool.submit(work)
        while not working.done():
            moves.append(
                other.play("{}:{},{}".format(("flag", "unmark")[len(moves) % 2], *cells[0]))
            )
            time.sleep(0.02)
        working.result()
    beside = f", in {time.perf_counter() - start:.1f} s of work"
    report.limit(f"... the slowest move beside {what}", max(moves), 1000, "ms", beside)
