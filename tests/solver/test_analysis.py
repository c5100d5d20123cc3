from collections import Counter
from itertools import combinations
from random import Random

import pytest

from game.symbols import COVERED, NUMBERS
from game.variants import CLASSIC, VARIANTS, Mines
from game.view import State, View
from tests.support.boards import play_game
from tests.support.naive_game import NaiveBoard
from tests.support.positions import analyse, random_game, step_budget
from tests.support.requirements import load_reference


def test_reference_positions_give_their_odds():
    positions = load_reference("positions.jsonl")
    assert len(positions) == 75
    for position in positions:
        rows, mines = position["rows"], Mines(position["mines"])
        symbols = bytes(COVERED if c == "?" else NUMBERS[int(c) or None] for c in "".join(rows))
        view = View(CLASSIC.grid(len(rows[0]), len(rows)), State.PLAYING, symbols, mines, mines)
        chances = enumerate(chance for row in position["p"] for chance in row)
        expected = {cell: chance for cell, chance in chances if chance is not None}
        assert analyse(view).odds == pytest.approx(expected, abs=1e-6)


def enumerated(game, rows, variant):
    """The odds, from trying every placing of the mines."""
    naive = NaiveBoard(rows, variant)
    covered = [cell for cell in naive.value if not game.is_open(game.grid.cell(*cell))]
    shown = [(naive.neighbours(cell), naive.number(cell)) for cell in set(naive.value) - {*covered}]
    fitting, mined = 0, Counter()
    for mines in combinations(covered, game.mines.total):
        for negatives in combinations(mines, game.mines.negative):
            signs = dict.fromkeys(mines, 1) | dict.fromkeys(negatives, -1)
            near = (([signs[c] for c in cells if c in signs], number) for cells, number in shown)
            if all((sum(found) if found else None) == number for found, number in near):
                fitting += 1
                mined.update(mines)
    return {game.grid.cell(*cell): mined[cell] / fitting for cell in covered}


@pytest.mark.parametrize(
    "variant",
    [pytest.param(name, marks=() if name == "classic" else pytest.mark.slow) for name in VARIANTS],
)
def test_small_boards_match_enumeration_and_no_budget_makes_a_claim_false(variant):
    random, kinds = Random(6), Counter()
    for _ in range(150):
        game, rows = random_game(random, variant, 4, 4, random.randint(2, 5), random.randint(2, 8))
        if game.state.is_over:
            continue
        truth, analysis = enumerated(game, rows, variant), analyse(game.view())
        assert analysis.is_exact
        assert analysis.odds == pytest.approx(truth, abs=1e-12)
        assert analysis.reasoning.safe() == [cell for cell in sorted(truth) if truth[cell] == 0]

        hurried = analyse(game.view(), step_budget(random.randrange(150)))
        for cell, chance in hurried.odds.items():
            if hurried.is_estimate(cell):
                assert 0 < chance < 1
            else:
                assert chance == pytest.approx(truth[cell], abs=1e-12)
        kinds.update([("safe", 0 in truth.values()), ("exact", hurried.is_exact)])
    assert len(kinds) == 4


def test_only_the_number_of_mines_may_decide():
    one = analyse(play_game("*.../..../..../....", "reveal:1,1").view())
    assert one.reasoning.safe() == [3, 7, 11, 12, 13, 14, 15]
    two = analyse(play_game("*.../..../..../...*", "reveal:1,1").view())
    assert two.reasoning.safe() == []


def test_a_mine_of_unknown_sign_is_still_a_mine():
    assert analyse(play_game("*.-..", "reveal:1,0", "negative").view()).odds == {
        0: 1, 2: 1, 3: 0, 4: 0,
    }  # fmt: skip


def test_estimates_come_near_the_exact_odds(monkeypatch):
    view = random_game(Random(1), "knight", 12, 12, 30, 14)[0].view()
    exact = analyse(view)
    monkeypatch.setattr("game.solver.count_layouts.MAX_TERMS", 0)
    rough = analyse(view)
    assert (exact.is_exact, rough.is_exact) == (True, False)
    assert rough.odds == pytest.approx(exact.odds, abs=0.15)


def test_a_part_too_large_to_search_whole_is_searched_in_windows(monkeypatch):
    view = random_game(Random(3), "knight-negative", 10, 10, 24, 40)[0].view()
    exact, simple = analyse(view), analyse(view, step_budget(0)).reasoning
    simple.deduce_all(step_budget(10**6))
    monkeypatch.setattr("game.solver.frontier_sweep.MAX_STATES", 400)
    assert set(simple.safe()) < set(analyse(view).reasoning.safe()) <= set(exact.reasoning.safe())
