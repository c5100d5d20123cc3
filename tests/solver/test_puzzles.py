from random import Random

import pytest

from game.puzzles.generator import make_puzzle
from game.puzzles.grades import Grade
from game.puzzles.progress import Progress
from game.puzzles.puzzle import Puzzle
from game.solver.budget import UNLIMITED
from game.variants import VARIANTS
from tests.support.sat_puzzles import check_puzzle


@pytest.mark.slow
@pytest.mark.parametrize("grade", Grade)
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_new_puzzle_agrees_with_the_sat_solver(variant, grade):
    puzzle = make_puzzle(variant, grade, Random(1), UNLIMITED)
    assert puzzle.grade is grade
    assert Puzzle.from_json(puzzle.to_json(), grade) == puzzle
    check_puzzle(puzzle)


@pytest.mark.parametrize(
    ("start", "tries", "end"),
    [(1, "1+ 1+ 1+", 2), (1, "1+ 1+ 1- 1+", 1), (2, "2- 2-", 1), (2, "1+ 1+ 1+ 4- 4-", 2)],
)
def test_the_grade_follows_the_player(start, tries, end):
    progress = Progress(start)
    for grade, result in tries.split():
        progress = progress.after_first_try(int(grade), is_right=result == "+")
    assert progress.grade == end


def test_the_grade_stays_in_range():
    assert Progress(4, 2).after_first_try(4, is_right=True).grade == 4
    assert Progress(1, -1).after_first_try(1, is_right=False).grade == 1
