from random import Random

import pytest

from game.levels import CUSTOM, LEVELS, Settings
from game.moves import Action, Move
from game.rules import Game
from game.solver.budget import UNLIMITED, OutOfBudget
from game.solver.hints import find_hint
from game.solver.no_guess import deal_no_guess
from game.variants import NEGATIVE, VARIANTS
from tests.support.positions import step_budget
from tests.support.sat import Board

every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
every_level = pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)


def deals(settings, count):
    random = Random(7)
    for first in [0, *(random.randrange(settings.grid.size) for _ in range(count - 1))]:
        layout = deal_no_guess(settings, first, random, UNLIMITED)
        assert (layout.mines, layout.sign(first), layout.number(first)) == (settings.mines, 0, None)
        yield layout, settings.grid.xy(first)


def is_cleared_by_logic(layout, variant, first):
    return Board(str(layout).split("/"), variant.name).is_cleared_by_logic(first)


@pytest.mark.slow
@every_variant
@every_level
def test_a_sat_solver_clears_each_preset(level, variant):
    for layout, first in deals(level.settings(variant), 4):
        assert layout.bbbv >= 5
        assert is_cleared_by_logic(layout, variant, first)


@pytest.mark.slow
@every_variant
def test_a_sat_solver_clears_small_dense_boards(variant):
    for layout, first in deals(Settings(CUSTOM, variant, 6, 5, variant.split_mines(9)), 60):
        assert is_cleared_by_logic(layout, variant, first)


@pytest.mark.slow
def test_the_sat_solver_knows_a_guess():
    assert Board(["...*", "....", "...."]).is_cleared_by_logic((0, 0))
    assert not Board(["...*", "...."]).is_cleared_by_logic((0, 0))


@pytest.mark.slow
@every_variant
@every_level
def test_following_hints_wins(level, variant):
    [(layout, first)] = deals(level.settings(variant), 1)
    game = Game.from_layout(layout)
    game.play(Move(Action.REVEAL, *first))
    while not game.state.is_over:
        marks = find_hint(game.view(), False, UNLIMITED).marks
        assert "safe" in marks.values()
        for cell in (cell for cell, mark in marks.items() if mark == "safe"):
            game.play(Move(Action.REVEAL, *game.grid.xy(cell)))
    assert game.state == "won"


def test_a_density_that_cannot_be_met_ends_with_the_budget():
    settings = Settings(CUSTOM, NEGATIVE, 30, 16, NEGATIVE.split_mines(240))
    with pytest.raises(OutOfBudget):
        deal_no_guess(settings, 0, Random(1), step_budget(2000))
