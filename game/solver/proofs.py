"""The easiest proof that some cell is safe."""

from collections.abc import Container, Sequence
from contextlib import suppress

from game.grid import Cell
from game.solver.budget import Budget, OutOfBudget
from game.solver.options import SAFE
from game.solver.parts import Links
from game.solver.position import Clue
from game.solver.reasons import Reasoning, Rule, Step
from game.solver.sweep import Sweep

SEARCHED_GOALS = 4


def simple_proof(reasoning: Reasoning, goals: Sequence[Cell], budget: Budget) -> list[Step]:
    """The fewest of the easiest steps that show one of `goals` to be safe, if there are any."""
    wanted = set(goals)
    with suppress(OutOfBudget):
        while steps := reasoning.advance(budget):
            proofs = [
                step.proof()
                for step in steps
                if any(step.found[cell] == SAFE for cell in wanted.intersection(step.found))
            ]
            if proofs:
                return min(proofs, key=len)
    return []


def searched_proof(
    reasoning: Reasoning, goals: Sequence[Cell], by_count: Container[Cell], budget: Budget
) -> list[Step]:
    """For `goals` that are known to be safe. The numbers alone don't decide those `by_count`."""
    if budget.is_spent:
        by_count = goals  # All the numbers and the count prove whatever can be proven.
    links = Links(reasoning.position.clues, reasoning.options)
    local = [cell for cell in goals if cell not in by_count and cell in links.clues_of]
    searches = [
        reasoning.step(Rule.SEARCH, _fewest_clues(cell, reasoning, links, budget), {cell: SAFE})
        for cell in local[:SEARCHED_GOALS]
    ]
    if searches:
        return min(searches, key=lambda step: len(step.clues)).proof()
    found = dict.fromkeys(goals, SAFE)
    return reasoning.step(
        Rule.SEARCH_AND_COUNT, tuple(links.cells_of), found, reasoning.mines()
    ).proof()


def _fewest_clues(
    cell: Cell, reasoning: Reasoning, links: Links, budget: Budget
) -> tuple[Clue, ...]:
    """Numbers that prove a cell safe, none of which can be spared unless the budget ran out."""

    def suffice(clues: list[Clue]) -> bool:
        return bool(clues) and Sweep(clues, reasoning.options, budget).options().get(cell) == SAFE

    clues = list(links.outward(cell))
    with suppress(OutOfBudget):
        sizes = (size for size in (4, 8, 16, 32, 64) if suffice(clues[:size]))
        clues = clues[: next(sizes, len(clues))]
        for clue in clues[::-1]:
            if suffice(fewer := [other for other in clues if other is not clue]):
                clues = fewer
    return tuple(clues)
