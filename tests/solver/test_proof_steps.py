from random import Random

import pytest

from game.solver.budget import UNLIMITED
from game.solver.cell_values import SAFE
from game.solver.hints import find_hint, prove
from game.solver.proof_data import Proof
from game.solver.proof_steps import explain
from game.variants import VARIANTS
from tests.support.boards import play_game
from tests.support.positions import analyse, random_game


def explain_hint(board, moves, variant="classic"):
    game = play_game(board, moves, variant)
    return explain(find_hint(game.view(), False, UNLIMITED).advice, game.grid)


def test_the_conclusion_comes_first_and_each_step_has_its_own_marks():
    explanation = explain_hint(".*..*", "reveal:0,0 reveal:2,0")
    assert str(explanation.conclusion.text) == "A is safe."
    assert str(explanation.steps[1].text) == (
        "We know that C is a mine. The 1 at D already has its mine, so A is safe."
    )
    assert [set(step.marks) for step in explanation.steps] == [{0, 1}, {1, 2, 3}]


def test_a_flag_of_the_wrong_sign_is_called_wrong_and_a_safe_cell_still_marked():
    explanation = explain_hint(".*..-", "reveal:0,0 reveal:2,0 negative-flag:1,0", "negative")
    assert str(explanation.conclusion.text) == "The flag at A has the wrong sign. B is safe."
    assert explanation.conclusion.marks == {1: ("mine", "A", "+"), 3: ("safe", "B", "")}


def test_a_guess_avoids_a_flag():
    marks = explain_hint("*./../../../..", "reveal:0,4 flag:0,0").conclusion.marks
    assert (marks[0].mark, marks[1].mark) == (None, "guess")


def test_a_proof_from_an_old_review_is_walked():
    stored = '[[["full",[[2,1]],0,[[2,5,[3,4,5]]]]],false,null,2]'
    explanation = explain(Proof.from_json(stored), play_game("*......", "reveal:1,0").grid)
    assert str(explanation.conclusion.text) == "A and 4 other cells are safe."


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_certain_cell_has_a_proof_whose_steps_rest_only_on_earlier_ones(variant):
    random = Random(3)
    for _ in range(12):
        game, _ = random_game(random, variant, 6, 5, random.randint(3, 9), random.randint(2, 14))
        if game.state.is_over:
            continue
        view = game.view()
        for cell, chance in analyse(view).odds.items():
            proof = prove(view, cell, UNLIMITED)
            assert (proof is None) == (0 < chance < 1)
            if proof:
                assert (proof.conclusions()[cell] == SAFE) == (chance == 0)
                assert cell in explain(proof, game.grid).conclusion.marks
                for at, step in enumerate(proof.steps):
                    earlier = Proof(proof.steps[:at]).conclusions()
                    assert all(not earlier[c] & ~f.options for f in step.known for c in f.cells)
