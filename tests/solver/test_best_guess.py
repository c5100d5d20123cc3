"""The best guess, and the exact chance of winning an endgame."""

from collections import Counter
from random import Random

import pytest

from game.solver.best_guess import GuessFinder
from game.solver.budget import UNLIMITED
from game.solver.guess import Guess
from game.solver.hints import find_hint
from game.solver.layout_graph import SAMPLE_SIZE, LayoutGraph
from game.solver.losses import is_poor_guess
from game.solver.proof_steps import explain
from game.solver.verdicts import Judge
from game.variants import VARIANTS
from game.view import State
from tests.support.naive_endgame import naive_chances
from tests.support.positions import analyse, draw_position, random_game, step_budget
from tests.support.requirements import load_reference


@pytest.mark.parametrize("variant", VARIANTS)
def test_exact_chances_agree_with_a_naive_search(variant):
    random, guessed = Random(variant), 0
    while guessed < 15:
        width, height = random.choice([(4, 3), (3, 4), (5, 3), (6, 2)])
        mines = random.randint(2, 4)
        opened = random.randint(1, 5)
        game, rows = random_game(random, variant, width, height, mines, opened)
        if game.state is not State.PLAYING or len((analysis := analyse(game.view())).odds) > 9:
            continue
        count, chances = naive_chances(game, rows, variant)
        graph = LayoutGraph(analysis, UNLIMITED, whole=True)
        assert graph.count == count
        if count > 750:
            continue
        finder = GuessFinder(analysis, UNLIMITED)
        best = max(chances.values())
        assert finder.win == float(best)
        assert {cell: finder.win_after(cell) for cell in chances} == {
            cell: float(chance) for cell, chance in chances.items()
        }
        if not analysis.reasoning.safe():
            guessed += 1
            assert chances[finder.find().cell] == best


@pytest.mark.slow
def test_reference_endgames_give_their_chances():
    endgames = load_reference("endgames.jsonl")
    assert len(endgames) == 92
    for expected in endgames:
        analysis = analyse(draw_position("/".join(expected["rows"]), expected["mines"]))
        assert LayoutGraph(analysis, UNLIMITED).count == expected["layouts"]
        finder = GuessFinder(analysis, UNLIMITED)
        guess = finder.find()
        assert guess.win == pytest.approx(expected["win"], abs=1e-8)
        assert finder.win_after(guess.cell) == guess.win


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("side", [6, 10])
def test_a_sample_has_the_exact_odds_and_fits_the_numbers(variant, side):
    game, _ = random_game(Random(side), variant, side, side, side * side // 5, 4)
    view = game.view()
    analysis = analyse(view)
    layouts = LayoutGraph(analysis, UNLIMITED).sample()
    shares = {cell: mines.bit_count() / SAMPLE_SIZE for cell, mines in layouts.mines.items()}
    assert shares == pytest.approx(analysis.odds, abs=0.02)
    for index in range(0, SAMPLE_SIZE, 500):
        signs = Counter({cell: mines >> index & 1 for cell, mines in layouts.mines.items()})
        signs.subtract({c: 2 * (mines >> index & 1) for c, mines in layouts.negative_mines.items()})
        for clue in analysis.reasoning.position.clues:
            assert sum(signs[cell] for cell in clue.cells) == (clue.number or 0)


def advise(rows, mines, budget=UNLIMITED):
    view = draw_position(rows, mines)
    analysis = analyse(view)
    assert not analysis.reasoning.safe()
    guess = GuessFinder(analysis, budget).find()
    return view.grid.xy(guess.cell), str(explain(guess, view.grid).conclusion.text)


def test_a_riskier_guess_is_advised_if_it_ends_the_guessing():
    cell, words = advise("1HH1/HHH2/H3HH", 4)
    assert cell in [(1, 1), (3, 2)]
    assert words == (
        "No cell is safe for certain. Guess A (40%). It is riskier than B (20%), "
        "but if it is safe you will need no further guess."
    )


def test_a_cell_whose_number_is_known_is_passed_over():
    assert advise("2HH/HH2/2HH", 3)[0] in [(1, 0), (1, 2)]


def test_a_fifty_fifty_is_taken_at_once_though_other_cells_are_less_risky():
    cell, words = advise("/".join(["H1.1" + "H" * 25] * 2), 8)
    assert cell[0] in (0, 4)
    assert "No number will ever tell it apart from B" in words


def test_with_no_time_to_look_ahead_the_least_risky_cell_is_advised():
    cell, words = advise("1HH1/HHH2/H3HH", 4, step_budget(0))
    assert cell == (1, 0)
    assert words.endswith("The least risky is A: its chance of a mine is 20%.")


@pytest.mark.slow
def test_an_endgame_with_hundreds_of_cells_is_searched_to_its_end():
    finder = GuessFinder(analyse(draw_position("/".join(["H" * 27] * 27), 1)), UNLIMITED)
    assert finder.win == 728 / 729  # Only the first click can lose.


def test_of_two_equal_guesses_the_one_without_a_flag_is_advised():
    assert [advise(rows, 1)[0] for rows in ("F1H", "H1F")] == [(2, 0), (0, 0)]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_review_never_calls_the_advice_poor(variant):
    random, guessed = Random(variant), 0
    while guessed < 12:
        side = random.choice([4, 5, 8])
        game, _ = random_game(
            random, variant, side, side, side * side // 4, random.randint(1, side)
        )
        if game.state is State.PLAYING:
            advice = find_hint(game.view(), False, UNLIMITED).advice
            if isinstance(advice, Guess):
                guessed += 1
                found = Judge().judge(game.view(), [advice.cell], UNLIMITED)
                assert found.verdict == "forced-guess"
                assert not is_poor_guess(found.odds, found.best_odds, found.win, found.best_win)
