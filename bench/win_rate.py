"""Plays seeded Expert boards by our advice, and compares the wins with another solver's.

    python -m bench.win_rate [--variant knight] [--first 0] [--games 10000] [--safest]

`--safest` also plays each board by always opening the least risky cell.
"""

import argparse
import hashlib
import json
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, median, stdev
from typing import NamedTuple

from bench import report
from game.grid import Cell
from game.layout import Layout
from game.levels import LEVELS
from game.moves import Action, Move
from game.rules import Game
from game.solver.analysis import Analysis
from game.solver.best_guess import GuessFinder
from game.solver.bitboards import get_bitboard
from game.solver.budget import UNLIMITED, Budget
from game.solver.cell_values import OPTION
from game.solver.deductions import Reasoning
from game.solver.fast_solve import FastSolver
from game.solver.position import Position
from game.variants import VARIANTS

PEER_GAMES = Path(__file__).resolve().parents[2] / "shared" / "reference" / "peer-games.jsonl"
START = 3, 3
SECONDS = 1.5
"""This is a hint's budget. It is counted in CPU time, so that a busy machine plays as well."""


class Result(NamedTuple):
    won: bool
    guess_ms: list[float]


def deal_seeded(variant: str, seed: int) -> Layout:
    """Put the mines on the cells with the lowest SHA-256 of `SEED:X,Y`, negative ones last."""
    settings = LEVELS["expert"].settings(VARIANTS[variant])
    grid, mines = settings.grid, settings.mines
    start = grid.cell(*START)
    cells = sorted(
        set(range(grid.size)) - {start, *grid.neighbours[start]},
        key=lambda cell: hashlib.sha256("{}:{},{}".format(seed, *grid.xy(cell)).encode()).digest(),
    )
    signs = [1] * mines.positive + [-1] * mines.negative
    return Layout.from_mines(grid, dict(zip(cells, signs, strict=False)))


def best_guess(analysis: Analysis, budget: Budget) -> Cell:
    return GuessFinder(analysis, budget.share(0.9)).find().cell


def safest_guess(analysis: Analysis, _budget: Budget) -> Cell:
    return analysis.least_risky()


def play(guess: Callable[[Analysis, Budget], Cell], variant: str, seed: int) -> Result:
    """Open every provably safe cell, and guess when there is none, until the game is over."""
    layout = deal_seeded(variant, seed)
    grid, game, times = layout.grid, Game.from_layout(layout), list[float]()
    board = get_bitboard(grid)
    signs = (board.to_bits(c for c in layout.mined if layout.sign(c) == s) for s in (1, -1))
    # The fast solver makes the easy moves, which any number of hints would lead to as well.
    easy = FastSolver(board, next(signs), next(signs), board.to_bits([grid.cell(*START)]))
    shown = 0
    while not easy.play(UNLIMITED):
        for cell in board.to_cells(easy.opened & ~shown):
            if not game.is_open(cell):
                game.play(Move(Action.REVEAL, *grid.xy(cell)))
        shown, began = easy.opened, time.process_time()
        budget = Budget(time.process_time, began + SECONDS)
        known = {c: OPTION[layout.sign(c)] for c in board.to_cells(easy.mines & ~easy.undecided)}
        analysis = Analysis(Reasoning(Position(game.view()), known), budget.share(0.75))
        if not (cells := analysis.reasoning.safe()):
            cells = [guess(analysis, budget)]
            times.append((time.process_time() - began) * 1000)
        if layout.mined.intersection(cells):
            return Result(False, times)
        easy.settle(board.to_bits(cells))
    return Result(True, times)


def _compare(name: str, ours: Sequence[bool], theirs: Sequence[bool]) -> None:
    gains = [100 * (one - other) for one, other in zip(ours, theirs, strict=True)]
    error = stdev(gains) / len(gains) ** 0.5
    paired = f"ours less that is {mean(gains):+.2f} ± {error:.2f} points (one standard error)"
    report.line(f"... {name}", f"{mean(theirs):.2%}; {paired}")


def measure(variant: str, seeds: range, *, with_safest: bool) -> None:
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(partial(play, best_guess, variant), seeds, chunksize=10))
        wins = [result.won for result in results]
        report.line(f"Expert {variant}, seeds {seeds[0]} to {seeds[-1]}", f"{mean(wins):.2%} won")
        times = [ms for result in results for ms in result.guess_ms]
        beside = f" (99th percentile {report.percentile(times, 0.99):.0f}, most {max(times):.0f})"
        report.limit("... the median guess", median(times), 100, "ms", beside)
        if with_safest:
            others = pool.map(partial(play, safest_guess, variant), seeds, chunksize=10)
            _compare("by the least risky cell", wins, [result.won for result in others])
    if variant == "classic" and PEER_GAMES.exists():
        games = map(json.loads, PEER_GAMES.read_text("utf-8").splitlines())
        peer = {game["seed"]: game["won"] for game in games}
        if all(seed in peer for seed in seeds):
            _compare("JSMinesweeper", wins, [peer[seed] for seed in seeds])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", choices=VARIANTS, default="classic")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--safest", action="store_true")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.games)
    measure(options.variant, seeds, with_safest=options.safest)
