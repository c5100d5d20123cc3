"""Many players at once, against gunicorn on loopback."""

import asyncio
import random
import time
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import psutil

from bench import report
from bench.boards import striped
from bench.databases import both_kinds
from bench.line import Line, gunicorn
from bench.site import EMPTY
from tests.servers import query

PLAYERS = 100
MOVES_A_SECOND = 3
MOST_MS = 100


class Crowd(NamedTuple):
    times: list[float]
    errors: int
    lost: int

    @property
    def p99(self) -> float:
        return report.percentile(self.times, 0.99)

    @property
    def holds(self) -> bool:
        return self.p99 < MOST_MS and not self.errors and not self.lost


def run(folder: Path) -> None:
    for kind, new_database in both_kinds(folder):
        with gunicorn(new_database()) as server:
            _measure(kind, server)


def _measure(kind: str, server: Any) -> None:
    empty = asyncio.run(_crowd(server, PLAYERS, 10, is_idle=True))
    psutil.cpu_times_percent()
    crowd = asyncio.run(_crowd(server, PLAYERS, 60))
    cores = psutil.cpu_times_percent()
    beside = f" (median {median(crowd.times):.1f}; an empty route's {empty.p99:.1f} ms)"
    report.limit(f"{kind}: 100 players, 99th percentile", crowd.p99, MOST_MS, "ms", beside)
    beside = f" in {len(crowd.times)}"
    report.limit("... errors and lost moves", crowd.errors + crowd.lost, 0, "moves", beside)
    stolen = getattr(cores, "steal", 0)  # Only Linux tells.
    report.line("... the cores", f"{cores.idle:.0f}% idle, {stolen:.0f}% taken away by the host")

    for players in range(50, 601, 25):
        crowd = asyncio.run(_crowd(server, players, 10))
        if not crowd.holds:
            break
    verdict = "still holds" if crowd.holds else "stops holding"
    report.line(f"... {verdict} at", f"{players * MOVES_A_SECOND} moves/s ({crowd.p99:.0f} ms)")


def measure_memory(database: str) -> None:
    sizes = []
    with gunicorn(database) as server:
        for _ in range(8):
            asyncio.run(_crowd(server, PLAYERS, 10))
            sizes.append(_largest_worker_mb(server))
    beside = f" (after each 3,000 moves: {', '.join(f'{size:.1f}' for size in sizes)})"
    report.limit("... the largest worker", max(sizes), 100, "MB", beside)


def _largest_worker_mb(server: Any) -> float:
    workers = psutil.Process(server.process.pid).children()
    return max(int(worker.memory_info().rss) for worker in workers) / 1e6


async def _crowd(server: Any, players: int, seconds: int, *, is_idle: bool = False) -> Crowd:
    board, cells = striped(30, 16)
    lines = [await Line.open(server.port) for _ in range(players)]
    for line in lines:
        await line.start(board=board)
    times: list[float] = []
    statuses: list[int] = []

    async def play(line: Line) -> None:
        # Timed from when a move was due, so that a slow server can't hide by slowing its players.
        due = time.perf_counter() + random.random() / MOVES_A_SECOND
        for x, y in cells[: seconds * MOVES_A_SECOND]:
            await asyncio.sleep(due - time.perf_counter())
            answer = await (line.post(EMPTY) if is_idle else line.play(f"reveal:{x},{y}"))
            times.append((time.perf_counter() - due) * 1000)
            statuses.append(answer.status)
            due += 1 / MOVES_A_SECOND
        line.writer.close()

    await asyncio.gather(*map(play, lines))
    unfinished = "SELECT '/games/' || id, moves FROM games WHERE bbbv IS NULL"
    saved = dict(query(server.database, unfinished))
    lost = sum(line.moves - saved[line.game] for line in lines)
    return Crowd(times, len(statuses) - statuses.count(200), lost)
