"""Measures how many steps hints have, by following them through no-guess Expert games."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import mean

from bench import report
from bench.solver import CENTRE
from game.levels import LEVELS
from game.moves import Action, Move
from game.rules import Game
from game.solver.budget import UNLIMITED
from game.solver.hints import find_hint
from game.solver.no_guess import deal_no_guess
from game.solver.proof_steps import Explanation, explain
from game.variants import VARIANTS, Variant

GAMES = 3
_FLAGS = {"": Action.FLAG, "+": Action.FLAG, "-": Action.NEGATIVE_FLAG}


def run(_folder: Path) -> None:
    for variant in VARIANTS.values():
        for flags in (True, False):
            steps = [len(each.steps) for each in _followed(variant, flags)]
            what = f"Steps, {variant.name}, {'flagging' if flags else 'no flags'}"
            high = report.percentile(steps, 0.95)
            beside = f" (mean {mean(steps):.1f}, most {max(steps)}, in {len(steps)} hints)"
            if flags and variant.name == "classic":
                report.limit(what, high, 3, "at the 95th percentile", beside)
            else:
                report.line(what, f"{high} at the 95th percentile{beside}")


def _followed(variant: Variant, flags: bool) -> Iterator[Explanation]:
    """Yield each hint of games played by hints alone. With `flags`, the mines found get flagged."""
    for seed in range(GAMES):
        game = Game.from_layout(
            deal_no_guess(LEVELS["expert"].settings(variant), CENTRE, Random(seed), UNLIMITED)
        )
        grid = game.grid
        game.play(Move(Action.REVEAL, *grid.xy(CENTRE)))
        while not game.state.is_over and (
            advice := find_hint(game.view(), False, UNLIMITED).advice
        ):
            yield (explanation := explain(advice, grid))
            for step in explanation.steps if flags else ():
                for cell, (mark, _, sign) in step.marks.items():
                    if mark == "mine" and sign in _FLAGS:
                        game.play(Move(_FLAGS[sign], *grid.xy(cell)))
            for cell in explanation.conclusion.marks:
                if not game.state.is_over:
                    game.play(Move(Action.REVEAL, *grid.xy(cell)))
