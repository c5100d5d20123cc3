"""Checks each step of proofs by cases alone, by trying every filling of the cells that it names."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from game.solver.budget import UNLIMITED
from game.solver.cell_values import OPTION, SAFE, VALUES
from game.solver.deductions import Reasoning
from game.solver.hints import find_hint, prove
from game.solver.position import Position
from game.solver.proof_data import Proof, StepKind
from game.solver.proof_steps import explain
from game.variants import VARIANTS
from tests.support import sat
from tests.support.boards import play_game
from tests.support.positions import analyse, random_game, step_budget

CORNER = "..*../....*/.*.../*...*", "reveal:1,0 reveal:0,1 reveal:1,1 reveal:0,0"


def facts_of(findings):
    return {cell: finding.options for finding in findings for cell in finding.cells}


def fillings(clues, facts):
    """Return each way to give values to the clues' cells that fits the facts and the numbers."""
    ways = [{}]
    for clue in clues:
        new = [cell for cell in clue.cells if not ways or cell not in ways[0]]
        choices = list(product(*(VALUES[facts[cell]] for cell in new)))
        ways = [way | dict(zip(new, values, strict=True)) for way in ways for values in choices]
        ways = [way for way in ways if fits(clue, [way[cell] for cell in clue.cells])]
    return ways


def fits(clue, values):
    return sum(values) == (clue.number or 0) and any(values) == (clue.number is not None)


def check_sum(step, clues, facts, position):
    kind, total, placed, terms, other_cells = step.mine_sum
    mines = position.view.mines
    assert total == mines.positive * bool(kind & OPTION[1]) + mines.negative * (kind & OPTION[-1])
    assert placed == sum(not options & ~kind for options in facts.values())
    rest = {cell for cell, options in facts.items() if options & kind and options & ~kind}
    doubtful, is_need = set(rest), step.why is StepKind.NEEDED_MINES
    for clue, term in zip(clues, terms, strict=True):
        cells = doubtful.intersection(clue.cells)
        assert cells <= rest
        rest -= cells
        counts = [sum(bool(OPTION[w[c]] & kind) for c in cells) for w in fillings([clue], facts)]
        assert term == (min if is_need else max)(counts)
    assert other_cells == len(rest)
    spare = total - placed - sum(terms) if is_need else placed + sum(terms) + len(rest) - total
    assert spare == 0 if step.findings else spare < 0
    for cell, options in facts_of(step.findings).items():
        assert cell in rest
        assert options == facts[cell] & (~kind if is_need else kind)


def check_steps(steps, earlier, position, seen):
    """Check that each step follows from just what it says it knows, which earlier steps found."""
    earlier, clue_at = dict(earlier), {clue.cell: clue for clue in position.clues}
    for step in steps:
        seen[step.why] += 1
        known, found = facts_of(step.known), facts_of(step.findings)
        assert all(not earlier[cell] & ~options for cell, options in known.items())
        facts = dict.fromkeys(position.covered, position.all_options) | known
        clues = [clue_at[cell] for cell, _ in step.numbers]
        if step.cases:
            ((cell, supposed),) = facts_of(step.cases[0].findings).items()
            assert found == {cell: facts[cell] & ~supposed}
            assert not step.cases[-1].findings
            check_steps(step.cases[1:], earlier | {cell: supposed}, position, seen)
        elif step.mine_sum:
            check_sum(step, clues, facts, position)
        elif clues:
            ways = fillings(clues, facts)
            assert bool(ways) == bool(found)
            assert all(OPTION[way[cell]] & found[cell] for way in ways for cell in found)
        elif step.why.startswith("search"):
            seen["no cases"] += 1
        earlier |= {cell: earlier.get(cell, options) & options for cell, options in found.items()}


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_step_of_a_case_follows_and_the_sat_solver_agrees_with_the_end(variant):
    random, seen = Random(5), Counter()
    for _ in range(400):
        game, rows = random_game(random, variant, 6, 5, random.randint(6, 9), random.randint(5, 10))
        view = game.view()
        # A proof takes right flags as given, and this check takes nothing as given.
        if game.state.is_over or view.flags_left != view.mines:
            continue
        simple, board = Reasoning(Position(view)), sat.Board(rows, variant)
        simple.deduce_all(UNLIMITED)
        board.opened = {game.grid.xy(cell) for cell in range(30) if game.is_open(cell)}
        odds = analyse(view).odds
        for cell in [cell for cell in simple.undecided(odds) if odds[cell] in (0, 1)][:3]:
            proof = prove(view, cell, UNLIMITED)
            check_steps(proof.steps, {}, simple.position, seen)
            assert board.must_be(game.grid.xy(cell), mine=proof.conclusions()[cell] != SAFE)
            assert Proof.from_json(proof.to_json()) == proof
            assert all(str(step.text) for step in explain(proof, game.grid).steps)
            seen["proofs"] += 1
        if seen["proofs"] >= 40:
            break
    assert seen["proofs"] >= 40
    assert seen["no cases"] <= 4


def test_a_case_supposes_a_mine_and_ends_in_a_conflict():
    game = play_game(*CORNER)
    explanation = explain(find_hint(game.view(), False, UNLIMITED).advice, game.grid)
    first, *_, last = explanation.steps
    assert str(first.text) == "Suppose that A is a mine, and see what follows."
    assert "But then" in str(last.text)
    assert str(last.text).endswith("So we supposed wrongly, and A is safe.")
    assert explanation.marks_at(0)[12].mark == "safe"
    assert explanation.marks_at(1)[12].mark == "if-mine"
    assert not {"safe", "mine"} & {mark for mark, _, _ in last.marks.values()}


def test_the_count_shows_its_sum():
    game = play_game("..*..../....*..", "reveal:0,0 reveal:6,0")
    steps = explain(find_hint(game.view(), False, UNLIMITED).advice, game.grid).steps
    assert "need at least 1 + 1 = 2. That leaves none" in str(steps[-1].text)


def test_a_proof_is_true_wherever_the_budget_runs_out():
    view = play_game(*CORNER).view()
    for checks in range(0, 600, 20):
        marks = find_hint(view, False, step_budget(checks)).marks
        assert {cell for cell, mark in marks.items() if mark == "safe"} <= {12}


def test_a_search_that_was_stored_without_cases_still_reads():
    stored = '[[["search",[],3,[[2,1,[12]]],[],[1,5,6]]],false,null,0,null]'
    (step,) = explain(Proof.from_json(stored), play_game(*CORNER).grid).steps
    assert str(step.text) == "The numbers at B, C and D can all be met only if A is safe."


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "cell"), [(44, 21), (78, 26), (107, 2)])
def test_a_case_inside_another_is_sound_and_says_what_it_depends_on(seed, cell):
    game, _ = random_game(Random(seed), "knight", 7, 7, 14, 16)
    proof = prove(game.view(), cell, UNLIMITED)
    check_steps(proof.steps, {}, Position(game.view()), Counter())
    text = " ".join(str(step.text) for step in explain(proof, game.grid).steps)
    assert text.count("Suppose also") == text.count("So if ") > 0
