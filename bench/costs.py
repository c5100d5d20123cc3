"""What the worst games cost to replay, and how much one address can store."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import median
from unittest.mock import patch

from flask import Flask

from app import create_app
from bench import report
from bench.boards import striped
from bench.client import Client
from web.core.http import limits

MARKS = ["flag:0,1", "unmark:0,1"] * 100


def run(folder: Path) -> None:
    _replays(create_app({"DATABASE_URL": f"sqlite:///{folder / 'r'}", "RATELIMIT_ENABLED": False}))
    # One window of the limits, however long the requests take.
    with patch.object(limits, "now", lambda: 10_000):
        by_class = _stored(folder / "class", {"level": "expert"}, 600, [["flag:0,1"]] * 5)
        for what, fields, batches in [
            ("100 x 100 boards", {"board": striped(100, 100)[0]}, []),
            ("boards of half a page", {"board": striped(40, 24)[0]}, []),
            ("batches that just spill", {"level": "expert"}, [MARKS[:100]] * 40),
            ("Expert boards", {"level": "expert"}, []),
            ("full batches", {"level": "expert"}, [MARKS] * 40),
        ]:
            most = _stored(folder / what, fields, 1500, batches)
            beside = f" the class's {by_class / 1e6:.2f} MB"
            report.limit(f"An address stores, in {what}", most / by_class, 3, "x", beside)


def _replays(app: Flask) -> None:
    expert, marks, reveals = Client(app), Client(app), Client(app)
    (board, cells), (huge, huge_cells) = striped(30, 16), striped(100, 100)
    expert.start(board=board)
    move_ms = median(expert.play(f"reveal:{x},{y}") for x, y in cells[:200])
    marks.start(board=huge)
    for _ in range(1000):
        marks.play(*MARKS)
    reveals.start(board=huge)
    for at in range(0, 1900, 100):
        reveals.play(*(f"reveal:{x},{y}" for x, y in huge_cells[at : at + 100]))
    for what, player in ("Expert", expert), ("200,000 marks", marks), ("1,900 reveals", reveals):
        player.play("reveal:5,1")
        while app.test_client().post(f"{player.game}/review").status_code == 202:
            pass
        last = player.moves - 1
        for path in "replay", f"replay?move={last}", f"timeline?after={last // 2}":
            _measure(app, f"{what}, {path}", f"{player.game}/{path}", move_ms)


def _measure(app: Flask, what: str, url: str, move_ms: float) -> None:
    bodies: list[bytes] = []

    def get() -> None:
        answer = app.test_client().get(url, headers={"Accept-Encoding": "gzip"})
        bodies.append(gzip.decompress(answer.data) if answer.content_encoding else answer.data)
        bodies.append(answer.data)

    report.ratio(what, median(report.timed(get) for _ in range(3)), "a move", move_ms, 300)
    report.limit("  as sent", len(bodies[1]) / 1000, 500, "KB")
    report.limit("  uncompressed", len(bodies[0]) / 1000, 500, "KB")


def _stored(file: Path, fields: dict[str, str], games: int, batches: list[list[str]]) -> int:
    """Bytes by which the database grows, until the games are played or the address is refused."""
    app = create_app({"DATABASE_URL": f"sqlite:///{file}", "RATELIMIT_ENABLED": True})
    before = _size(file)
    for _ in range(games):
        player = Client(app)
        try:
            player.start(**fields, moves="reveal:4,4")
            for batch in batches:
                player.play(*batch)
        except RuntimeError as refusal:
            report.line(f"  {file.name}", str(refusal))
            break
    return _size(file) - before


def _size(file: Path) -> int:
    with closing(sqlite3.connect(file)) as database:
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(database.execute(size).fetchone()[0])
