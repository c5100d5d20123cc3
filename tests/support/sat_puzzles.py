"""Checks a puzzle's answers and grade with the SAT solver, from what the puzzle shows."""

from itertools import combinations

from game.puzzles.check_answer import judge_answer
from game.solver.budget import UNLIMITED
from game.symbols import CLOSED, FLAG_SIGNS
from tests.support import sat


def check_puzzle(puzzle):
    view, grid = puzzle.view, puzzle.view.grid
    covered = [cell for cell, symbol in enumerate(view.symbols) if symbol in CLOSED]
    opened = set(range(grid.size)) - set(covered)
    answers = [judge_answer(view, cell, UNLIMITED) for cell in covered]
    wrong = [answer for answer in answers if not answer.is_correct]
    for answer in wrong:
        layout = answer.layout
        assert layout.sign(answer.cell)
        assert layout.mines == view.mines
        assert all(not layout.sign(c) and layout.number(c) == view[c].number for c in opened)

    # Any layout that fits gives the same numbers, and so the same position.
    board = sat.Board(str(wrong[0].layout).split("/"), puzzle.variant.name)
    board.opened = set(map(grid.xy, opened))
    safe = board.provably_safe()
    assert safe
    assert safe == {grid.xy(answer.cell) for answer in answers if answer.is_correct}

    flags = {grid.xy(c): FLAG_SIGNS[s] for c, s in enumerate(view.symbols) if s in FLAG_SIGNS}
    with sat.Formula(board, board.opened, counting=True) as whole:
        for cell, sign in flags.items():
            assert not whole.allows(cell, mine=False)
            assert board.letters[cell] == ("*" if sign > 0 else "-")
    flagged = {(cell, value) for cell in flags for value in (-1, 0, 1) if value != flags[cell]}
    assert find_grade(board, set()) == find_grade(board, flagged) == puzzle.grade


def find_grade(board, ruled_out):
    clues = sorted(clue for clue in board.opened if set(board.around[clue]) - board.opened)
    groups = [(clue,) for clue in clues]
    if finds_a_safe_cell(board, groups, ruled_out):
        return 1
    for one, other in combinations(clues, 2):
        if set(board.around[one]).intersection(board.around[other]) - board.opened:
            groups.append((one, other))
    if finds_a_safe_cell(board, groups, ruled_out):
        return 2
    return 3 if finds_a_safe_cell(board, [clues], ruled_out) else 4


def finds_a_safe_cell(board, groups, ruled_out):
    """Let each group of numbers rule out values in turn, and return whether a cell proves safe."""
    before = None
    while before != len(ruled_out):
        before = len(ruled_out)
        for group in groups:
            with sat.Formula(board, group, counting=False) as part:
                holds = {}
                for cell in part.frontier:
                    mine, plus, minus = (part.ids.id((kind, cell)) for kind in "m*-")
                    holds |= {(cell, 0): -mine, (cell, 1): plus, (cell, -1): minus}
                known = [-holds[fact] for fact in ruled_out.intersection(holds)]
                ruled_out |= {f for f in holds if not part.solver.solve([*known, holds[f]])}
        if any(value == 1 and (cell, -1) in ruled_out for cell, value in ruled_out):
            return True
    return False
