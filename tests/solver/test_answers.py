from random import Random

import pytest

from game.dealer import deal
from game.levels import Settings
from game.moves import Action, Move
from game.puzzles.check_answer import judge_answer
from game.rules import Game
from game.solver.budget import UNLIMITED
from game.variants import VARIANTS
from tests.support.sat import Board

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_cell_is_either_proven_safe_or_a_mine_in_a_layout_that_fits(variant):
    settings = Settings("custom", variant, 5, 5, variant.split_mines(5))
    for seed in range(4):
        layout = deal(settings, 12, Random(seed))
        game, board = Game.from_layout(layout), Board(str(layout).split("/"), variant.name)
        game.play(Move(Action.REVEAL, 2, 2))
        if game.state.is_over:
            continue
        opened = set(filter(game.is_open, range(25)))
        board.opened = set(map(game.grid.xy, opened))
        safe = board.provably_safe()
        for cell in set(range(25)) - opened:
            answer = judge_answer(game.view(), cell, UNLIMITED)
            assert answer.is_correct == (game.grid.xy(cell) in safe)
            if other := answer.layout:
                assert other.sign(cell)
                assert other.mines == layout.mines
                assert all(
                    not other.sign(c) and other.number(c) == layout.number(c) for c in opened
                )
