"""Every position of the course, against the SAT check and against plain enumeration."""

from fractions import Fraction
from itertools import combinations, product

import pytest

from game.lessons.check_move import Attempt, FeedbackKind
from game.lessons.course import LESSONS
from game.lessons.lesson import Goal
from game.moves import Action, Move, parse_moves
from game.view import State
from tests.support.naive_endgame import naive_chances
from tests.support.sat import Board, Formula

pytestmark = pytest.mark.slow


def having(*goals):
    return [
        pytest.param(exercise, id=f"{slug}-{step}")
        for slug, lesson in LESSONS.items()
        for step, exercise in enumerate(lesson.exercises, 1)
        if exercise.goal in goals
    ]


def sat_board(exercise):
    game = exercise.game()
    board = Board(str(game.layout).split("/"), exercise.variant.name)
    board.opened = {game.grid.xy(cell) for cell in range(game.grid.size) if game.is_open(cell)}
    return board


def drawn(exercise, letters):
    return set(map(exercise.game().grid.xy, exercise.cells_drawn_as(letters)))


def proven(board, mine):
    return {cell for cell in board.letters.keys() - board.opened if board.must_be(cell, mine)}


def judged(exercise, action, cell):
    return Attempt(exercise).judge(Move(action, *cell))


@pytest.mark.parametrize("exercise", having(Goal.OPEN, Goal.FLAG, Goal.GUESS, Goal.WIN))
def test_a_position_has_just_the_answers_that_are_drawn(exercise):
    board = sat_board(exercise)
    for cell in board.opened:
        around = set(board.around[cell])
        assert around - board.safe or around <= board.opened, "A blank would have cascaded."
    assert proven(board, mine=False) == drawn(exercise, "s")
    assert proven(board, mine=True) >= drawn(exercise, "Fmn")
    assert exercise.cells_drawn_as({"open": "s", "flag": "mn"}.get(exercise.goal, "gG"))
    if exercise.goal is Goal.FLAG:
        assert proven(board, mine=True) == drawn(exercise, "Fmn")
        with Formula(board, board.opened, counting=True) as puzzle:
            for letter, other_sign in ("m", "-"), ("n", "*"):
                for variable in puzzle.variables(other_sign, drawn(exercise, letter)):
                    assert not puzzle.solver.solve([variable])


@pytest.mark.parametrize("exercise", having(Goal.OPEN, Goal.FLAG))
def test_only_an_answer_solves_a_position_and_any_wrong_try_has_a_reason(exercise):
    board, game = sat_board(exercise), exercise.game()
    answers = {Action.REVEAL: "s"}
    if exercise.goal is Goal.FLAG:
        answers = {Action.FLAG: "m", Action.NEGATIVE_FLAG: "n"}
    for action, cell in product({Action.REVEAL, Action.FLAG, *answers}, drawn(exercise, "smn.*-")):
        verdict = judged(exercise, action, cell)
        assert (verdict.kind is FeedbackKind.SOLVED) == (
            cell in drawn(exercise, answers.get(action, ""))
        )
        if verdict.kind in (FeedbackKind.MAY_BE_MINE, FeedbackKind.MAY_BE_SAFE):
            other, opened = verdict.layout, exercise.cells_drawn_as("o")
            assert bool(other.sign(verdict.cell)) == (action is Action.REVEAL)
            assert other.mines == game.mines
            assert not other.mined.intersection(opened)
            assert all(other.number(each) == game.layout.number(each) for each in opened)
            assert not board.must_be(cell, mine=action is Action.REVEAL)
        elif verdict.kind in (FeedbackKind.IS_SAFE, FeedbackKind.IS_MINE):
            assert verdict.proof.steps
            assert board.must_be(cell, mine=verdict.kind is FeedbackKind.IS_MINE)


def odds_by_enumeration(board):
    covered = board.letters.keys() - board.opened
    real = board.letters.keys() - board.safe
    clues = [(near := set(board.around[cell]), len(near & real)) for cell in board.opened]
    edge = set().union(*(near for near, _ in clues)) - board.opened
    rest, weights = covered - edge, dict.fromkeys(covered, Fraction(0))
    total = 0
    for count in range(len(real) + 1):
        ways = sum(1 for _ in combinations(rest, len(real) - count))
        for mines in combinations(edge, count) if ways else ():
            if all(len(near.intersection(mines)) == number for near, number in clues):
                total += ways
                for cell in mines:
                    weights[cell] += ways
                for cell in rest:
                    weights[cell] += Fraction(ways * (len(real) - count), len(rest))
    return {cell: weight / total for cell, weight in weights.items()}


@pytest.mark.parametrize("exercise", having(Goal.GUESS))
def test_the_best_guesses_and_the_quoted_odds_are_true(exercise):
    odds = odds_by_enumeration(sat_board(exercise))
    best = {cell for cell in odds if odds[cell] == min(odds.values())}
    assert best == drawn(exercise, "gG")
    for cell, risk in odds.items():
        assert f"{risk.numerator} in {risk.denominator}" in exercise.why
        verdict = judged(exercise, Action.REVEAL, cell)
        assert verdict.kind is (FeedbackKind.SOLVED if cell in best else FeedbackKind.RISKIER)
        assert verdict.odds[verdict.cell] == pytest.approx(float(risk))


@pytest.mark.parametrize("exercise", having(Goal.WIN))
def test_the_guesses_that_win_most_and_the_quoted_chance_are_true(exercise):
    game = exercise.game()
    _, chances = naive_chances(game, str(game.layout).split("/"), "classic")
    best = max(chances.values())
    assert [cell for cell in sorted(chances) if chances[cell] == best] == exercise.cells_drawn_as(
        "gG"
    )
    assert f"win {best.numerator} in {best.denominator}" in exercise.why
    for cell in exercise.cells_drawn_as("gG.*"):
        verdict = judged(exercise, Action.REVEAL, game.grid.xy(cell))
        assert (verdict.kind is FeedbackKind.SOLVED) == (chances[cell] == best)
        assert verdict.win == float(chances[cell])


def test_the_first_lesson_is_one_game_that_needs_no_guess():
    *guided, last = LESSONS["first-game"].exercises
    game = guided[0].game()
    for exercise in guided:
        assert exercise.game().cells == game.cells
        (move,), board = parse_moves(exercise.move), sat_board(exercise)
        cell = game.grid.cell(move.x, move.y)
        if move.action is Action.FLAG:
            assert board.must_be((move.x, move.y), mine=True)
        elif board.opened:
            targets = game.targets(move.action, cell)
            assert all(board.must_be(game.grid.xy(each), mine=False) for each in targets)
        assert game.play(move).changed
    assert (game.cells, game.state) == (last.game().cells, State.PLAYING)
    board = sat_board(last)
    assert board.provably_safe(counting=False) == board.safe - board.opened
