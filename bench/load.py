"""Measures latency and memory with many players at once, against the production command."""

import asyncio
import random
import socket
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import psutil

from bench import report
from bench.boards import striped
from bench.databases import each_database
from bench.http_player import HttpPlayer, production_server
from game.dealer import deal
from game.levels import CUSTOM, LEVELS, Settings
from game.variants import CLASSIC
from tests.support.replay_files import MEMORY_HUNGRY_FILE, upload
from tests.support.servers import HttpClient, run_sql

PLAYERS = 100
SOLVER_USERS = 16
STALLED = 200
MOVES_PER_SECOND = 3
MAX_MS = 100
MAX_MB = 200
HALF_SENT = b"POST /games HTTP/1.1\r\nHost: x\r\nContent-Length: 12\r\n\r\nlevel"
LARGEST = Settings(CUSTOM, CLASSIC, 100, 100, CLASSIC.split_mines(2000))


class LoadResult(NamedTuple):
    times: list[float]
    errors: int
    lost: int

    @property
    def p99(self) -> float:
        return report.percentile(self.times, 0.99)

    @property
    def holds(self) -> bool:
        return self.p99 < MAX_MS and not self.errors and not self.lost

    def __str__(self) -> str:
        return f"{self.p99:.0f} ms, {self.errors} errors, {self.lost} moves not played"


def run(folder: Path) -> None:
    for kind, new_database in each_database(folder):
        with production_server(new_database()) as server:
            crowd = asyncio.run(_run_players([server], PLAYERS, 15))
            _report(f"{kind}: {PLAYERS} players, 99th percentile", crowd)
            _beside_stalled_clients(server)
            most = _ramp([server])
            _overload(server, 2 * most)
        if kind == "PostgreSQL":
            database = new_database()
            with production_server(database) as one, production_server(database) as other:
                report.line("PostgreSQL with a second instance", "")
                _ramp([one, other])
        else:
            measure_memory(new_database())


def _beside_stalled_clients(server: Any) -> None:
    with ExitStack() as stalled:
        for sent in (b"", HALF_SENT) * (STALLED // 2):
            stalled.enter_context(socket.create_connection(("127.0.0.1", server.port))).send(sent)
        crowd = asyncio.run(_run_players([server], PLAYERS, 10))
    _report(f"... beside {STALLED} stalled connections", crowd)


def _ramp(servers: list[Any]) -> int:
    """Add players until the target is missed, and return the most for whom it held."""
    players = 50
    while (crowd := asyncio.run(_run_players(servers, players + 25, 8))).holds:
        players += 25
        report.line(f"... {players} players", f"holds ({crowd}; {_host_speed()})")
    report.line(f"... {players + 25} players", f"stops holding ({crowd}; {_host_speed()})")
    return players


def _overload(server: Any, players: int) -> None:
    report.line(
        f"... overloaded by {players}", str(asyncio.run(_run_players([server], players, 8)))
    )
    _report(
        "... and half of what it holds right after",
        asyncio.run(_run_players([server], players // 4, 5)),
    )


def _host_speed() -> str:
    """Time a fixed loop, to show how fast the host is right now.

    A shared host's speed can halve.
    """
    ms = median(report.timed(lambda: sum(n * n for n in range(100_000))) for _ in range(9))
    return f"a fixed loop then took {ms:.1f} ms"


def _report(what: str, crowd: LoadResult) -> None:
    cores = psutil.cpu_times_percent()
    stolen = getattr(cores, "steal", 0)  # Only Linux reports stolen time.
    beside = f" (median {median(crowd.times):.1f}; {cores.idle:.0f}% idle, {stolen:.0f}% stolen)"
    report.limit(what, crowd.p99, MAX_MS, "ms", beside)
    beside = f" in {len(crowd.times)}"
    report.limit("... errors and lost moves", crowd.errors + crowd.lost, 0, "moves", beside)


def measure_memory(database: str) -> None:
    """Report the peak memory of all the server's processes. A shared page counts once."""
    answers = Counter[str]()
    with production_server(database) as server:
        peak = max(asyncio.run(_peak_memory(server, answers)) for _ in range(2))
        beside = f" in {len(_processes(server))} processes"
        with_imports = asyncio.run(_peak_memory(server, answers, with_imports=True))
    report.limit("... the whole process tree (PSS)", peak, MAX_MB, "MB", beside)
    report.line("... also importing the costliest file", f"{with_imports:.0f} MB")
    report.line(f"... beside {PLAYERS} players", str(dict(sorted(answers.items()))))


async def _peak_memory(server: Any, answers: Counter[str], *, with_imports: bool = False) -> float:
    end, peak = time.monotonic() + 10, 0.0
    solver_users = (
        _use_solver(server.port, end, number, answers) for number in range(SOLVER_USERS)
    )
    importing = asyncio.to_thread(_import, server.url, end if with_imports else 0, answers)
    work = asyncio.gather(_run_players([server], PLAYERS, 10), importing, *solver_users)
    while not work.done():
        peak = max(peak, sum(map(_megabytes, _processes(server))))
        await asyncio.wait([work], timeout=0.1)
    await work
    return peak


def _processes(server: Any) -> list[psutil.Process]:
    root = psutil.Process(server.process.pid)
    return [root, *root.children(recursive=True)]


def _megabytes(process: psutil.Process) -> float:
    try:
        memory = process.memory_full_info()
    except psutil.NoSuchProcess:
        return 0
    # Only Linux reports PSS. Elsewhere RSS is used, which is larger.
    return int(getattr(memory, "pss", memory.rss)) / 1e6


def _import(url: str, end: float, answers: Counter[str]) -> None:
    """Upload the file that needs the most memory again and again, until `end`."""
    visitor = HttpClient(url)
    while time.monotonic() < end:
        answers[f"import {upload(visitor, MEMORY_HUNGRY_FILE)[0]}"] += 1


async def _use_solver(port: int, end: float, number: int, answers: Counter[str]) -> None:
    """Keep the solver busy until `end`, by asking for the odds and for reviews of lost games."""
    settings = LEVELS["expert"].settings() if number % 4 else LARGEST
    board = str(deal(settings, 0, random.Random(number)))
    reveals: dict[str, list[str]] = {".": [], "*": []}
    for cell, letter in enumerate(board.replace("/", "")):
        reveals[letter].append(f"reveal:{cell % settings.width},{cell // settings.width}")
    connection = await HttpPlayer.open(port)
    while time.monotonic() < end:
        await connection.start(board=board, moves=" ".join(random.sample(reveals["."], 60)))
        for _ in range(3):
            answers[
                f"hint {(await connection.post(f'{connection.game}/hint', odds='on')).status}"
            ] += 1
            await asyncio.sleep(0.5)
        await connection.play(reveals["*"][0])
        answers[f"review {(await connection.post(f'{connection.game}/review')).status}"] += 1
    connection.writer.close()


async def _run_players(servers: list[Any], players: int, seconds: int) -> LoadResult:
    board, cells = striped(30, 16)
    connections = [
        await HttpPlayer.open(servers[number % len(servers)].port) for number in range(players)
    ]
    for connection in connections:
        await connection.start(board=board)
    times: list[float] = []
    statuses: list[int] = []

    async def play(connection: HttpPlayer) -> None:
        # A move is timed from when it was due, so a slow server can't hide by slowing its players.
        due = time.perf_counter() + random.random() / MOVES_PER_SECOND
        for x, y in cells[: seconds * MOVES_PER_SECOND]:
            await asyncio.sleep(due - time.perf_counter())
            answer = await connection.play(f"reveal:{x},{y}")
            times.append((time.perf_counter() - due) * 1000)
            statuses.append(answer.status)
            due += 1 / MOVES_PER_SECOND
        connection.writer.close()

    await asyncio.gather(*map(play, connections))
    unfinished = "SELECT '/games/' || id, moves FROM games WHERE bbbv IS NULL"
    saved = dict(run_sql(servers[0].database, unfinished))
    lost = sum(connection.moves - saved[connection.game] for connection in connections)
    return LoadResult(times, len(statuses) - statuses.count(200), lost)
