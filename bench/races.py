"""Measures a race with the most members allowed, who all share one IP address like a class."""

import asyncio
import html
import random
import re
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

from bench import report
from bench.databases import each_database
from bench.http_player import HttpPlayer, Response, production_server
from bench.load import MAX_MS, MOVES_PER_SECOND
from game.layout import Layout
from game.levels import LEVELS
from game.moves import Action, Move
from game.races import COUNTDOWN_MS, MAX_MEMBERS
from game.rules import Game
from tests.support.servers import run_sql

SECONDS = 20
MAX_AGE_SECONDS = 2
SCHOOL = "192.0.2.1"
_POLLED = re.compile(r'hx-get="(/races/[^"]+)"[^>]*hx-trigger="[^"]*every')
_FILES = re.compile(r'(?:href|src)="(/static/[^"]+)"')


@dataclass
class Measurements:
    move_ms: list[float] = field(default_factory=list)
    ages: list[float] = field(default_factory=list)
    statuses: Counter[int] = field(default_factory=Counter)
    page_statuses: Counter[int] = field(default_factory=Counter)


def run(folder: Path) -> None:
    for kind, new_database in each_database(folder):
        with production_server(new_database()) as server:
            asyncio.run(_race(kind, server))


async def _race(kind: str, server: Any) -> None:
    host = await HttpPlayer.open(server.port, SCHOOL)
    url = _redirected(await host.post("/races", level="expert"))
    members = [await HttpPlayer.open(server.port, SCHOOL) for _ in range(MAX_MEMBERS)]
    for number, member in enumerate(members):
        _redirected(await member.post(f"{url}/join", name=f"Pupil {number}"))
    _redirected(await host.post(f"{url}/start"))
    [(layout, start)] = run_sql(server.database, "SELECT layout, start FROM race_rounds")
    plans = [_moves(layout, start, random.Random(seed)) for seed in range(MAX_MEMBERS)]
    await asyncio.sleep(COUNTDOWN_MS / 1000)

    began, figures = time.perf_counter(), Measurements()
    pages = await asyncio.gather(*(_enter(member, url, figures) for member in members))
    report.line(f"{kind}: {MAX_MEMBERS} boards at once", f"{time.perf_counter() - began:.2f} s")
    pages.append((await host.get(url, is_page=True)).text)
    await asyncio.gather(
        *(_play(member, plan, figures) for member, plan in zip(members, plans, strict=True)),
        *(
            _poll(connection, server.port, page, figures)
            for connection, page in zip((*members, host), pages, strict=True)
        ),
    )
    _redirected(await host.post(f"{url}/finish"))
    began = time.perf_counter()
    await asyncio.gather(*(_load_page(member, url, figures) for member in members))
    report.line("... all load the results at once", f"{time.perf_counter() - began:.2f} s")
    for player in (*members, host):
        player.writer.close()
    _report(figures)


def _report(figures: Measurements) -> None:
    p99, beside = report.percentile(figures.move_ms, 0.99), median(figures.move_ms)
    report.limit("... moves, 99th percentile", p99, MAX_MS, "ms", f" (median {beside:.1f})")
    report.limit("... the table's greatest age", max(figures.ages), MAX_AGE_SECONDS, "s")
    errors = sum(count for status, count in figures.statuses.items() if status not in (200, 204))
    report.limit("... errors", errors, 0, "answers", f" in {figures.statuses.total()}")
    loads = figures.page_statuses
    report.limit("... 503s at the start and end", loads[503], 0, "answers", f" in {loads.total()}")


def _redirected(answer: Response) -> str:
    if not (found := re.search(r"(?:Location|HX-Redirect): (\S+)", answer.head)):
        raise RuntimeError(f"The race answered {answer.status}: {answer.text}")
    return found[1]


def _moves(layout: str, start: int, dice: random.Random) -> list[str]:
    """Return one member's moves. Each changes the board, and none of them loses."""
    grid = LEVELS["expert"].settings().grid
    game, moves = Game.from_layout(Layout(grid, layout), start), []
    for cell in (start, *dice.sample(range(grid.size), grid.size)):
        if not game.is_open(cell):
            y, x = divmod(cell, grid.width)
            moves.append(Move(Action.REVEAL if layout[cell] == "." else Action.FLAG, x, y))
            game.play(moves[-1])
    return list(map(str, moves[: SECONDS * MOVES_PER_SECOND]))


async def _enter(member: HttpPlayer, url: str, figures: Measurements) -> str:
    """Open a member's board as a browser with an empty cache does, and return its page."""
    figures.page_statuses[(await member.get(url)).status] += 1
    while (answer := await member.post(f"{url}/play")).status == 503:
        figures.page_statuses[503] += 1
    figures.page_statuses[answer.status] += 1
    member.game = _redirected(answer)
    page = await _load_page(member, member.game, figures)
    for file in _FILES.findall(page):
        await member.get(file, is_page=True)
    return page


async def _load_page(member: HttpPlayer, url: str, figures: Measurements) -> str:
    """Return a page. Each 503 is counted and tried again."""
    while (answer := await member.get(url, is_page=True)).status == 503:
        figures.page_statuses[503] += 1
    figures.page_statuses[answer.status] += 1
    return answer.text


async def _play(member: HttpPlayer, moves: list[str], figures: Measurements) -> None:
    # A move is timed from when it was due, so a slow server can't hide by slowing its players.
    due = time.perf_counter() + random.random() / MOVES_PER_SECOND
    for move in moves:
        await asyncio.sleep(due - time.perf_counter())
        answer = await member.play(move)
        figures.statuses[answer.status] += 1
        figures.move_ms.append((time.perf_counter() - due) * 1000)
        due += 1 / MOVES_PER_SECOND


async def _poll(player: HttpPlayer, port: int, page: str, figures: Measurements) -> None:
    """Poll the standings, and record how old the table on screen is when each answer arrives."""
    connection = await HttpPlayer.open(port)
    connection.head = player.head
    [url, *_] = _POLLED.findall(page)
    due = shown_at = time.perf_counter() + random.random()
    for _ in range(SECONDS):
        await asyncio.sleep(due - time.perf_counter())
        asked_at = time.perf_counter()
        answer = await connection.get(html.unescape(url))
        figures.statuses[answer.status] += 1
        figures.ages.append(time.perf_counter() - shown_at)
        if answer.status in (200, 204):
            shown_at, url = asked_at, next(iter(_POLLED.findall(answer.text)), url)
        due += 1
    connection.writer.close()
