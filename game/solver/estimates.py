"""Estimates the odds by belief propagation, for a position that is too hard to count exactly.

Each number tells each of its cells how well each value would suit it, given what the cell's other
numbers have said. That would be exact if the numbers formed no loops.
"""

from math import prod
from typing import TypeAlias

from game.grid import Cell
from game.solver.budget import Budget
from game.solver.cell_values import VALUES
from game.solver.deductions import Reasoning
from game.solver.position import Clue

Belief: TypeAlias = dict[int, float]

ROUNDS = 12
_DOUBT = 0.01
"""An estimate stays this far from 0 and 1, so that it is never taken for a proof."""


def estimate_odds(reasoning: Reasoning, budget: Budget) -> dict[Cell, float]:
    """Return each undecided cell's chance of a mine. A larger budget gives a better estimate."""
    position, options = reasoning.position, reasoning.options
    undecided = reasoning.undecided(position.covered)
    frontier = [cell for cell in undecided if cell in position.clues_by_cell]
    left = position.view.mines.total - len(reasoning.mines())
    density = _clamp(left / max(1, len(undecided)))
    each_sign = density / (2 if position.is_signed else 1)
    prior = {0: 1 - density, 1: each_sign, -1: each_sign}
    messages: dict[Cell, dict[Clue, Belief]] = {cell: {} for cell in position.clues_by_cell}

    def belief(cell: Cell, without: Clue | None = None) -> Belief:
        received = [message for clue, message in messages[cell].items() if clue is not without]
        return _normalize(
            {v: prior[v] * prod(s[v] for s in received) for v in VALUES[options[cell]]}
        )

    for clue in [clue for clue in position.clues if reasoning.undecided(clue.cells)] * ROUNDS:
        if budget.is_spent:
            break
        beliefs = {cell: belief(cell, without=clue) for cell in clue.cells}
        for cell in reasoning.undecided(clue.cells):
            messages[cell][clue] = _weigh_values(clue, cell, beliefs)

    odds = {cell: 1 - belief(cell).get(0, 0) for cell in frontier}
    unproven = sum(chance for cell, chance in odds.items() if 0 in VALUES[options[cell]])
    interior = (left - unproven) / max(1, len(undecided) - len(frontier))
    return {cell: _clamp(odds.get(cell, interior)) for cell in undecided}


def _weigh_values(clue: Clue, cell: Cell, beliefs: dict[Cell, Belief]) -> Belief:
    others = [belief for other, belief in beliefs.items() if other != cell]
    totals = {0: 1.0}
    for belief in others:
        grown: Belief = {}
        for total, chance in totals.items():
            for value, share in belief.items():
                grown[total + value] = grown.get(total + value, 0) + chance * share
        totals = grown
    if clue.number == 0:
        totals[0] = totals.get(0, 0) - prod(belief.get(0, 0) for belief in others)
    return _normalize({value: totals.get((clue.number or 0) - value, 0) for value in beliefs[cell]})


def _normalize(weights: Belief) -> Belief:
    floored = {value: max(weight, 1e-9) for value, weight in weights.items()}
    total = sum(floored.values())
    return {value: weight / total for value, weight in floored.items()}


def _clamp(chance: float) -> float:
    return min(max(chance, _DOUBT), 1 - _DOUBT)
