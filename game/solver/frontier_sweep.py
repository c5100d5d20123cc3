"""Finds every way to place mines in one component of the frontier, by dynamic programming.

The sweep decides one cell after another. All that the later cells need to know of the earlier ones
is what each unfinished number still lacks: the *state*. Fillings that reach the same state are
carried on as one, so the work depends on the number of states, and not on that of fillings.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple, TypeAlias

from game.grid import Cell
from game.solver.budget import Budget, OutOfBudget
from game.solver.cell_values import IS_UNDECIDED, OPTION, VALUES, Options, sums
from game.solver.clue_graph import ClueGraph
from game.solver.position import Clue

State: TypeAlias = int
"""A state packs one bit field for each unfinished clue.

The field holds the sum that the clue still lacks, and whether it still needs at least one mine.
"""

Ways: TypeAlias = list[tuple[int, int]]
"""This lists the values that a cell can take in some state, each with its change to the state."""

MAX_STATES = 150_000
"""One sweep may use this many states. The limit bounds the memory, whatever the budget."""

_FIELD_BITS, _FIELD, _ZERO = 7, 127, 32


class _Constraint(NamedTuple):
    """Holds what one clue demands of one of its cells."""

    shift: int
    opening: int
    """This is the field's starting value if the cell is the clue's first, and otherwise 0."""
    rest: frozenset[int] | None
    """These are the sums that the clue's later cells can have, or None if this cell is its last."""


class Sweep:
    def __init__(self, clues: Iterable[Clue], options: Sequence[Options], budget: Budget) -> None:
        graph = ClueGraph(clues, options)
        self.cells = graph.order(budget)
        self.layers: list[dict[State, Ways]] = []
        """A layer holds the states before one cell. Only states that can be completed are kept."""

        states, room = {0}, MAX_STATES
        for cell, constraints in zip(
            self.cells, _constraints(self.cells, graph, options), strict=True
        ):
            budget.check()
            if (room := room - len(states)) < 0:
                raise OutOfBudget
            mask = sum(_FIELD << constraint.shift for constraint in constraints)
            fields = {state & mask for state in states}
            ways = {part: _ways(part, constraints, options[cell]) for part in fields}
            layer = {state: ways[state & mask] for state in states}
            states = {state + change for state, onward in layer.items() for _, change in onward}
            self.layers.append(layer)

        for index, layer in reversed(list(enumerate(self.layers))):
            budget.check()
            self.layers[index] = {
                state: alive
                for state, onward in layer.items()
                if (alive := [way for way in onward if state + way[1] in states])
            }
            states = set(self.layers[index])

    def options(self) -> Mapping[Cell, Options]:
        """Return the values that each cell has in at least one valid filling."""
        return {
            cell: sum({OPTION[value] for ways in layer.values() for value, _ in ways})
            for cell, layer in zip(self.cells, self.layers, strict=True)
        }


def _constraints(
    order: list[Cell], graph: ClueGraph, options: Sequence[Options]
) -> list[list[_Constraint]]:
    later = {clue: set(cells) for clue, cells in graph.cells_by_clue.items()}
    slots: dict[Clue, int] = {}
    constraints: list[list[_Constraint]] = []
    for cell in order:
        constraints.append([])
        for clue in graph.clues_by_cell[cell]:
            opening = 0
            if clue not in slots:
                slots[clue] = next(slot for slot in count() if slot not in slots.values())
                opening = _opening(clue, options)
            later[clue].remove(cell)
            rest = tuple(sorted(options[other] for other in later[clue]))
            constraints[-1].append(
                _Constraint(slots[clue] * _FIELD_BITS, opening, sums(rest) if rest else None)
            )
        slots = {clue: slot for clue, slot in slots.items() if later[clue]}
    return constraints


def _opening(clue: Clue, options: Sequence[Options]) -> int:
    decided = [VALUES[options[cell]][0] for cell in clue.cells if not IS_UNDECIDED[options[cell]]]
    lacking = (clue.number or 0) - sum(decided)
    return 2 * (lacking + _ZERO) + (clue.number == 0 and not any(decided))


def _ways(fields: State, constraints: list[_Constraint], options: Options) -> Ways:
    ways = []
    for value in VALUES[options]:
        after = 0
        for shift, opening, rest in constraints:
            field, needs_mine = divmod(opening or fields >> shift & _FIELD, 2)
            lacking, needs_mine = field - _ZERO - value, needs_mine and not value
            if rest is None:
                if lacking or needs_mine:
                    break
            elif lacking in rest:
                after |= (2 * (lacking + _ZERO) + needs_mine) << shift
            else:
                break
        else:
            ways.append((value, after - fields))
    return ways
