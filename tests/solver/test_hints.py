from random import Random

import pytest

from game.solver.budget import UNLIMITED
from game.solver.hints import find_hint
from game.solver.sentences import describe_advice
from game.variants import VARIANTS
from tests.support.boards import play_game
from tests.support.positions import analyse, random_game, step_budget

LETTERS = {"safe": "S", "mine": "M", "guess": "G", "reason": "r"}


def hinted(board, moves, variant="classic", budget=UNLIMITED):
    game = play_game(board, moves, variant)
    found, width = find_hint(game.view(), False, budget), game.grid.width
    letters = "".join(LETTERS.get(found.marks.get(cell), ".") for cell in range(game.grid.size))
    return "/".join(letters[at : at + width] for at in range(0, len(letters), width)), str(
        describe_advice(found.advice, game.grid)
    )


def test_steps_are_taken_in_order_and_unflagged_mines_marked():
    assert hinted(".*..*", "reveal:0,0 reveal:2,0") == (
        "rMrS.",
        "The 1 at row 1, column 1 has only one cell that can hold a mine, so row 1, column 2 is a "
        "mine. The 1 at row 1, column 3 already touches a mine, so row 1, column 4 is safe.",
    )


def test_a_flag_that_is_proven_right_needs_no_step():
    assert hinted(".*..*", "reveal:0,0 reveal:2,0 flag:1,0")[0] == "..rS."


def test_a_wrong_flag_is_pointed_out_and_is_no_evidence():
    marks, sentence = hinted(".*..*", "reveal:0,0 reveal:2,0 flag:3,0")
    assert marks == "rMrS."
    assert sentence.startswith("The flag at row 1, column 4 is wrong.")
    assert hinted("*...*", "reveal:1,0 flag:2,0")[0] == "...G."


def test_two_numbers_that_overlap():
    assert hinted("*..*/....", "reveal:0,1 reveal:1,1") == (
        "..S./rrS.",
        "The 1 at row 2, column 1 needs at least 1 mine in the cells that it shares with the 1 at "
        "row 2, column 2, which has room for no more. So row 1, column 3 and row 2, column 3 are "
        "safe.",
    )


def test_the_count_of_mines():
    assert "All mines are accounted for" in hinted(".*..", "reveal:0,0")[1]
    marks, sentence = hinted("*...", "reveal:1,0")
    assert marks == ".r.S"
    assert sentence.startswith("Count the mines that are left: 1. The number at row 1, column 2 ")


def test_with_nothing_safe_the_least_risky_cell_is_marked():
    marks, sentence = hinted("*....*.", "reveal:1,0")
    assert marks == "......G"
    assert sentence.startswith("No cell is safe")
    assert "row 1, column 7: its chance of a mine is 25%." in sentence


def test_past_the_budget_a_hint_says_that_it_does_not_know():
    marks, sentence = hinted("*...", "reveal:1,0", budget=step_budget(0))
    assert ("S" in marks, "isn’t known" in sentence, "estimated" in sentence) == (False, True, True)


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_hints_are_true_whatever_the_flags_and_mark_a_safe_cell_if_there_is_one(variant):
    random = Random(8)
    for _ in range(200):
        game, _ = random_game(random, variant, 6, 5, random.randint(3, 9), random.randint(2, 14))
        if game.state.is_over:
            continue
        view = game.view()
        odds, marks = analyse(view).odds, find_hint(view, False, UNLIMITED).marks
        assert ("safe" if 0 in odds.values() else "guess") in marks.values()
        certain = {"safe": 0, "mine": 1}
        assert all(odds[cell] == certain[mark] for cell, mark in marks.items() if mark in certain)
        hurried = find_hint(view, True, step_budget(random.randrange(300))).marks
        assert all(odds[cell] == 0 for cell, mark in hurried.items() if mark == "safe")
