"""Measures the server's time for one move, including the commit."""

from pathlib import Path
from statistics import median

from bench import report
from bench.baseline_app import EMPTY, create_site
from bench.boards import striped
from bench.client import WsgiPlayer

MOVES = 230


def run(folder: Path) -> None:
    app = create_site({"DATABASE_URL": f"sqlite:///{folder / 'moves.sqlite3'}"})
    expert, huge, idle = WsgiPlayer(app), WsgiPlayer(app), WsgiPlayer(app)
    (board, cells), (huge_board, huge_cells) = striped(30, 16), striped(100, 100)
    expert.start(board=board)
    huge.start(board=huge_board)
    for _ in range(2500 // 10):
        huge.play(*["flag:0,1", "unmark:0,1"] * 10)

    # The three are timed alternately, so that other load on the machine affects them equally.
    rounds = [
        (idle.time(EMPTY), expert.play(f"reveal:{x},{y}"), huge.play(f"reveal:{far_x},{far_y}"))
        for (x, y), (far_x, far_y) in zip(cells[:MOVES], huge_cells, strict=False)
    ]
    empty_ms, expert_ms, huge_ms = map(median, zip(*rounds, strict=True))
    report.ratio("A move on Expert", expert_ms, "an empty route", empty_ms, 15)
    report.ratio("A move on 100 x 100, 5,000 moves in", huge_ms, "Expert", expert_ms, 2)
