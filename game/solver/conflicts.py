"""Finds why no layout fits a position: which numbers disagree, or that the mines don't add up."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from game.grid import Cell
from game.solver.analysis import Analysis
from game.solver.budget import Budget, OutOfBudget
from game.solver.cell_values import SAFE
from game.solver.clue_graph import ClueGraph
from game.solver.deductions import Contradiction, Reasoning
from game.solver.frontier_sweep import Sweep
from game.solver.position import Clue, Position
from game.variants import Mines
from game.view import View

_ENDLESS = 10**6
"""With this many mines, no deduction rests on their count."""


class Conflict(NamedTuple):
    numbers: tuple[Cell, ...] = ()
    """These numbers can't all hold. If there are none, the count of mines is at fault."""
    fitting_mines: range | None = None
    """This runs from the fewest to the most mines that the numbers allow, if that is known."""


def find_stranded_number(view: View) -> Conflict | None:
    """Find a number with no covered neighbour. A `Position` leaves such numbers out."""
    for cell, around in enumerate(view.grid.neighbours):
        if view[cell].number is not None and all(view[c].state == "open" for c in around):
            return Conflict((cell,))
    return None


def explain_contradiction(view: View, budget: Budget) -> Conflict:
    """Return the conflict in a position that is known to be impossible."""
    endless = Mines(_ENDLESS, _ENDLESS if view.mines.negative else 0)
    reasoning = Reasoning(Position(replace(view, mines=endless)))
    try:
        Analysis(reasoning, budget.share(0.5))
    except Contradiction as found:
        if found.cell is not None:
            steps = (each for step, _, _ in reasoning.history(found.cell) for each in step.proof())
            clues = list(dict.fromkeys(clue for step in steps for clue in step.clues))
            fewest = _drop_needless(clues, reasoning.position, budget)
            return Conflict(tuple(sorted(clue.cell for clue in fewest)))
        with suppress(OutOfBudget):
            return Conflict(fitting_mines=_count_fitting_mines(reasoning, budget))
    return Conflict()


def _drop_needless(clues: list[Clue], position: Position, budget: Budget) -> list[Clue]:
    """Leave out ever smaller runs of the clues, as long as the rest still can't all hold."""
    size = len(clues)
    while size > 1 and not budget.is_spent:
        size = (size + 1) // 2
        for start in reversed(range(0, len(clues), size)):
            fewer = clues[:start] + clues[start + size :]
            with suppress(OutOfBudget):
                clues = clues if _can_all_hold(fewer, position, budget) else fewer
    return clues


def _can_all_hold(clues: list[Clue], position: Position, budget: Budget) -> bool:
    budget.check()
    options = [position.all_options] * position.view.grid.size
    for cell in (cell for clue in clues if clue.number is None for cell in clue.cells):
        options[cell] = SAFE
    numbers = [clue for clue in clues if clue.number is not None]
    graph = ClueGraph(numbers, options)
    if len(graph.cells_by_clue) < len(numbers):  # Blanks leave some number no cell for a mine.
        return False
    return all(Sweep(part, options, budget).layers[0] for part in graph.components())


def _count_fitting_mines(reasoning: Reasoning, budget: Budget) -> range:
    position, options = reasoning.position, reasoning.options
    graph = ClueGraph(position.clues, options)
    outside = [cell for cell in position.covered if cell not in graph.clues_by_cell]
    fewest = sum(not options[cell] & SAFE for cell in outside)
    most = sum(options[cell] != SAFE for cell in outside)
    for part in graph.components():
        # Each state maps to the fewest and the most mines in the cells that follow it.
        spans = {0: (0, 0)}
        for layer in reversed(Sweep(part, options, budget).layers):
            spans = {
                state: (
                    min(spans[state + change][0] + abs(value) for value, change in ways),
                    max(spans[state + change][1] + abs(value) for value, change in ways),
                )
                for state, ways in layer.items()
            }
        fewest, most = fewest + spans[0][0], most + spans[0][1]
    return range(fewest, most + 1)
