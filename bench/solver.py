"""Measures how long no-guess deals and hints take."""

import asyncio
import shutil
import subprocess
import time
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from statistics import mean, median

from bench import report
from bench.baseline_app import create_site
from bench.boards import striped
from bench.client import WsgiPlayer
from bench.http_player import HttpPlayer, production_server
from game.dealer import deal
from game.grid import Cell
from game.layout import Layout
from game.levels import CUSTOM, LEVELS, Settings
from game.moves import Action, Move
from game.rules import Game
from game.solver.analysis import Analysis
from game.solver.budget import UNLIMITED
from game.solver.deductions import Reasoning
from game.solver.no_guess import deal_no_guess
from game.solver.position import Position
from game.variants import KNIGHT_NEGATIVE, VARIANTS, Variant

DEALS = 200
CENTRE = 8 * 30 + 15


def run(folder: Path) -> None:
    _dealing()
    _clumping()
    _hints(folder)
    with production_server(f"sqlite:///{folder / 'busy.sqlite3'}") as server:
        asyncio.run(_beside_solver_users(server.port))


def _dealing() -> None:
    program = shutil.which("sgt-mines") or shutil.which("sgt-mines", path="/usr/games")
    if not program:
        report.line("Dealing", "The yardstick is missing: install Debian's sgt-puzzles.")
        return
    command, random = [program, "--generate", str(DEALS), "30x16n99"], SystemRandom()
    for variant in VARIANTS.values():
        his = report.timed(partial(subprocess.check_output, command)) / DEALS
        firsts = [random.randrange(480) for _ in range(DEALS)]
        one = partial(
            deal_no_guess, LEVELS["expert"].settings(variant), random=random, budget=UNLIMITED
        )
        times = [report.timed(partial(one, first)) for first in firsts]
        most = 3 if variant.has_negative_mines else 1
        report.ratio(f"Deal, {variant.name}: mean", mean(times), "Tatham's mean", his, most)
        report.ratio("... 95th percentile", report.percentile(times, 0.95), "his mean", his, 10)


def _clumping() -> None:
    settings, random = LEVELS["expert"].settings(), Random(1)
    repaired = mean(deal_no_guess(settings, CENTRE, random, UNLIMITED).bbbv for _ in range(500))
    layouts = (deal(settings, CENTRE, random) for _ in range(800))
    solvable = [layout.bbbv for layout in layouts if _is_solvable(layout)]
    beside = f" ({repaired:.1f} against {mean(solvable):.1f} in {len(solvable)} of 800 boards)"
    off = abs(100 * repaired / mean(solvable) - 100)
    report.limit("Mean 3BV, off plain rejection's by", off, 10, "%", beside)


def _reveal(game: Game, cell: Cell) -> Move:
    move = Move(Action.REVEAL, *game.grid.xy(cell))
    game.play(move)
    return move


def _is_solvable(layout: Layout) -> bool:
    game, safe = Game.from_layout(layout), [CENTRE]
    while safe:
        for cell in safe:
            _reveal(game, cell)
        if game.state.is_over:
            return True
        safe = Analysis(Reasoning(Position(game.view())), UNLIMITED).reasoning.safe()
    return False


def _hints(folder: Path) -> None:
    url = f"sqlite:///{folder / 'hints.sqlite3'}"
    client = WsgiPlayer(create_site({"DATABASE_URL": url, "RATELIMIT_ENABLED": False}))
    slowest = 0.0
    for variant in VARIANTS.values():
        hints, moves = _hinted_games(client, variant)
        most = 5 if variant.name == "classic" else None
        report.ratio(f"Hint, {variant.name}: median", median(hints), "a move", median(moves), most)
        slowest = max(slowest, *hints)
    # This is the worst known case: every number overlaps many others, and none decides anything.
    settings = Settings(CUSTOM, KNIGHT_NEGATIVE, 100, 100, KNIGHT_NEGATIVE.split_mines(3500))
    board = str(deal(settings, 0, Random(1)))
    client.start(board=board, variant=KNIGHT_NEGATIVE.name)
    safe = [cell for cell, letter in enumerate(board.replace("/", "")) if letter == "."][::3]
    for at in range(0, len(safe), 200):
        client.play(*(f"reveal:{cell % 100},{cell // 100}" for cell in safe[at : at + 200]))
    huge = client.time(f"{client.game}/hint", odds="on")
    report.limit("The slowest of those hints", slowest, 2000, "ms")
    report.limit("Odds on a riddled 100 x 100 knight-negative", huge, 2000, "ms")


def _hinted_games(client: WsgiPlayer, variant: Variant) -> tuple[list[float], list[float]]:
    """Play random boards, asking for a hint before each reveal. Return hint and move times."""
    random, hints, moves = Random(2), [], []
    for _ in range(2):
        layout = deal(LEVELS["expert"].settings(variant), CENTRE, random)
        game = Game.from_layout(layout)
        client.start(board=str(layout), variant=variant.name, moves=str(_reveal(game, CENTRE)))
        while not game.state.is_over:
            hints.append(client.time(f"{client.game}/hint"))
            reasoning = Reasoning(Position(game.view()))
            reasoning.deduce_all(UNLIMITED)
            for cell in reasoning.mines():
                if layout.sign(cell) > 0 and game.view()[cell].state == "covered":
                    game.play(flag := Move(Action.FLAG, *game.grid.xy(cell)))
                    client.play(str(flag))
            lucky = [cell for cell in reasoning.position.covered if not layout.sign(cell)]
            moves.append(client.play(str(_reveal(game, random.choice(reasoning.safe() or lucky)))))
    return hints, moves


async def _beside_solver_users(port: int, seconds: int = 15) -> None:
    end, answers = time.monotonic() + seconds, Counter[int]()
    dense = {"level": "custom", "width": 100, "height": 100, "variant": "knight-negative"}

    async def solver_user(deals: bool) -> None:
        connection = await HttpPlayer.open(port)
        await connection.start(
            **dense, mines=5000 if deals else 2500, no_guess="on" if deals else "off"
        )
        if not deals:
            await connection.play("reveal:50,50")
        while time.monotonic() < end:
            asked = (
                connection.play("reveal:0,0")
                if deals
                else connection.post(f"{connection.game}/hint", odds="on")
            )
            answers[(await asked).status] += 1
            await asyncio.sleep(0.25)

    async def player() -> list[float]:
        connection, (board, cells), times = await HttpPlayer.open(port), striped(30, 16), []
        await connection.start(board=board)
        await asyncio.sleep(2)  # Wait until the other players' large boards have been sent.
        while time.monotonic() < end:
            start = time.perf_counter()
            await connection.play("reveal:{},{}".format(*cells.pop()))
            times.append((time.perf_counter() - start) * 1000)
            await asyncio.sleep(0.1)
        return times

    solver_users = asyncio.gather(*(solver_user(number % 2 == 0) for number in range(30)))
    times = await player()
    await solver_users
    beside = f" (median {median(times):.1f}; their answers: {dict(sorted(answers.items()))})"
    report.limit("Slowest move beside 30 solver users", max(times), 250, "ms", beside)
