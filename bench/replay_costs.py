"""Measures the time and the size of replay pages for the longest games."""

import gzip
from pathlib import Path
from statistics import median

from flask import Flask

from app import create_app
from bench import report
from bench.boards import striped
from bench.client import WsgiPlayer

MARKS = ["flag:0,1", "unmark:0,1"] * 100


def run(folder: Path) -> None:
    _replays(create_app({"DATABASE_URL": f"sqlite:///{folder / 'r'}", "RATELIMIT_ENABLED": False}))


def _replays(app: Flask) -> None:
    expert, marks, reveals = WsgiPlayer(app), WsgiPlayer(app), WsgiPlayer(app)
    (board, cells), (huge, huge_cells) = striped(30, 16), striped(100, 100)
    expert.start(board=board)
    move_ms = median(expert.play(f"reveal:{x},{y}") for x, y in cells[:200])
    marks.start(board=huge)
    for _ in range(249):
        marks.play(*MARKS)
    reveals.start(board=huge)
    for at in range(0, 1900, 100):
        reveals.play(*(f"reveal:{x},{y}" for x, y in huge_cells[at : at + 100]))
    for what, player in ("Expert", expert), ("49,800 marks", marks), ("1,900 reveals", reveals):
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

    report.ratio(what, median(report.timed(get) for _ in range(3)), "a move", move_ms, None)
    report.line("  as sent; uncompressed", f"{len(bodies[1]) // 1000}; {len(bodies[0]) // 1000} KB")
