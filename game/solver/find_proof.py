"""Finds the easiest proof of something that the solver already knows about a cell."""

from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from game.grid import Cell
from game.solver.budget import Budget, OutOfBudget
from game.solver.cell_values import SAFE, Options
from game.solver.clue_graph import ClueGraph
from game.solver.deductions import Reasoning, Rule, Step
from game.solver.frontier_sweep import Sweep
from game.solver.position import Clue
from game.solver.proof_by_cases import prove_by_cases
from game.solver.shorten_proof import trim_proof

SEARCHED_GOALS = 4
COMPARED_PROOFS = 6


def reach_goals(
    reasoning: Reasoning, goals: Mapping[Cell, Options], by_count: Container[Cell], budget: Budget
) -> list[Cell]:
    """Reason until some of `goals` are narrowed to the options given there, and return those cells.

    The goals must be known to be true. The cells in `by_count` can be decided only by counting the
    mines that are left.
    """
    return _reach_simply(reasoning, goals, budget) or _search(reasoning, goals, by_count, budget)


def find_simple_proof(reasoning: Reasoning, goals: Sequence[Cell], budget: Budget) -> list[Step]:
    """Return a short proof by the simple rules that one of `goals` is safe, or an empty list."""
    return trim_proof(reasoning, _reach_simply(reasoning, dict.fromkeys(goals, SAFE), budget))


def find_searched_proof(
    reasoning: Reasoning, goals: Sequence[Cell], by_count: Container[Cell], budget: Budget
) -> list[Step]:
    """Return a proof by search for one of `goals`, which must all be known to be safe.

    The cells in `by_count` can be decided only by counting the mines that are left.
    """
    return trim_proof(reasoning, _search(reasoning, dict.fromkeys(goals, SAFE), by_count, budget))


def _reach_simply(
    reasoning: Reasoning, goals: Mapping[Cell, Options], budget: Budget
) -> list[Cell]:
    with suppress(OutOfBudget):
        while not (reached := _reached(reasoning, goals)):
            if not reasoning.advance(budget):
                return []
        if len(reached) == 1:
            return next(iter(reached.values()))
        shortest = sorted(reached, key=lambda step: len(step.premises))[:COMPARED_PROOFS]
        return min(map(reached.__getitem__, shortest), key=lambda cells: _effort(reasoning, cells))
    return []


def _reached(reasoning: Reasoning, goals: Mapping[Cell, Options]) -> dict[Step, list[Cell]]:
    """Return the goals that have been reached, grouped by the step that settled them."""
    reached: dict[Step, list[Cell]] = {}
    for cell, options in goals.items():
        if not reasoning.options[cell] & ~options and (history := reasoning.history(cell)):
            reached.setdefault(history[-1][0], []).append(cell)
    return reached


def _effort(reasoning: Reasoning, cells: list[Cell]) -> tuple[int, int]:
    """Return how long a proof is to read. All its trivial mines are shown as a single step."""
    proof = trim_proof(reasoning, cells)
    trivial = sum(step.is_trivial for step in proof)
    return len(proof) - max(trivial - 1, 0), len(proof)


def _search(
    reasoning: Reasoning, goals: Mapping[Cell, Options], by_count: Container[Cell], budget: Budget
) -> list[Cell]:
    local_goals = {cell: goal for cell, goal in goals.items() if cell not in by_count}
    steps = prove_by_cases(
        reasoning, local_goals or goals, budget.share(0.6), may_count=not local_goals
    )
    for step in steps:
        linked = reasoning.step(step.rule, (), step.found, step.known)
        reasoning.learn([replace(step, premises=linked.premises, wave=linked.wave)])
    return list(steps[-1].found) if steps else _cite_numbers(reasoning, goals, by_count, budget)


def _cite_numbers(
    reasoning: Reasoning, goals: Mapping[Cell, Options], by_count: Container[Cell], budget: Budget
) -> list[Cell]:
    """Take one step that only names the numbers that decide a goal, and return its cells."""
    if budget.is_spent:
        # With no time to search, cite all the numbers and the mine count, which is always a valid
        # proof.
        by_count = goals
    position, options = reasoning.position, reasoning.options
    graph = ClueGraph(position.clues, options)
    local = [cell for cell in goals if cell not in by_count and cell in graph.clues_by_cell]
    searches = {
        cell: _fewest_clues(cell, goals[cell], reasoning, graph, budget)
        for cell in local[:SEARCHED_GOALS]
    }
    if searches:
        cell = min(searches, key=lambda cell: len(searches[cell]))
        step = reasoning.step(Rule.SEARCH, searches[cell], {cell: goals[cell]})
    else:
        counted = [cell for cell in position.covered if options[cell] != position.all_options]
        step = reasoning.step(
            Rule.SEARCH_AND_COUNT, tuple(graph.cells_by_clue), dict(goals), counted
        )
    reasoning.learn([step])
    return list(step.found)


def _fewest_clues(
    cell: Cell, goal: Options, reasoning: Reasoning, graph: ClueGraph, budget: Budget
) -> tuple[Clue, ...]:
    """Return clues that prove the goal. None can be left out, unless the budget ran out."""

    def suffice(clues: list[Clue]) -> bool:
        return bool(clues) and Sweep(clues, reasoning.options, budget).options().get(cell) == goal

    clues = list(graph.clues_nearest_first(cell))
    with suppress(OutOfBudget):
        sizes = (size for size in (4, 8, 16, 32, 64) if suffice(clues[:size]))
        clues = clues[: next(sizes, len(clues))]
        for clue in clues[::-1]:
            if suffice(fewer := [other for other in clues if other is not clue]):
                clues = fewer
    return tuple(clues)
