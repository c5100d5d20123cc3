"""Grades a position by the easiest rule that finds a safe cell in it."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from game.grid import Cell
from game.solver.analysis import Analysis
from game.solver.budget import Budget, OutOfBudget
from game.solver.cell_values import SAFE, Options
from game.solver.clue_graph import ClueGraph
from game.solver.deductions import Reasoning, Rule
from game.solver.frontier_sweep import Sweep
from game.solver.position import Position


class Grade(IntEnum):
    ONE_NUMBER = 1
    TWO_NUMBERS = 2
    MORE_NUMBERS = 3
    COUNT = 4


class SafeCells(NamedTuple):
    grade: Grade | None
    safe: list[Cell]
    """These are the first safe cells that the grade's rule finds."""


def find_easiest(position: Position, given: Mapping[Cell, Options], budget: Budget) -> SafeCells:
    """Return the lowest grade that finds a safe cell, using its rule and easier ones repeatedly."""
    reasoning, grade = Reasoning(position, given), Grade.ONE_NUMBER
    while True:
        known = {cell: reasoning.options[cell] for cell in position.covered}
        steps = reasoning.advance(budget)
        if not steps or steps[0].rule is Rule.COUNT:
            narrowed = _pairs_with_a_zero(Reasoning(position, known), budget)
            reasoning, grade = Reasoning(position, known | narrowed), Grade.TWO_NUMBERS
            if not narrowed:
                return _searched(reasoning, budget)
        elif steps[0].rule is Rule.TWO_NUMBERS:
            grade = Grade.TWO_NUMBERS
        if SAFE in reasoning.options:
            return SafeCells(grade, reasoning.safe())


def _pairs_with_a_zero(reasoning: Reasoning, budget: Budget) -> dict[Cell, Options]:
    """Return what a 0 and one other number prove. The simple rule misses that a 0 needs a mine."""
    options = reasoning.options
    graph, narrowed = ClueGraph(reasoning.position.clues, options), dict[Cell, Options]()
    for zero in (clue for clue in graph.cells_by_clue if clue.number == 0):
        others = {
            other for cell in graph.cells_by_clue[zero] for other in graph.clues_by_cell[cell]
        }
        for other in others - {zero}:
            for cell, left in Sweep((zero, other), options, budget).options().items():
                if left != options[cell]:
                    narrowed[cell] = narrowed.get(cell, left) & left
    return narrowed


def _searched(reasoning: Reasoning, budget: Budget) -> SafeCells:
    for part in ClueGraph(reasoning.position.clues, reasoning.options).components():
        options = Sweep(part, reasoning.options, budget).options()
        if safe := [cell for cell in options if options[cell] == SAFE]:
            return SafeCells(Grade.MORE_NUMBERS, safe)
    is_exact = Analysis(reasoning, budget).is_exact
    if safe := reasoning.safe():
        return SafeCells(Grade.COUNT, safe)
    if not is_exact:
        raise OutOfBudget
    return SafeCells(None, [])
