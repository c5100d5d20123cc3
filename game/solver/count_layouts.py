"""Counts the layouts that fit a position. The total number of mines ties its components together.

All counts are whole numbers, so "in no layout" and "in every layout" are exact.
"""

from collections.abc import Mapping, Sequence
from math import perm
from typing import NamedTuple, TypeAlias

from game.grid import Cell
from game.solver.budget import Budget, OutOfBudget
from game.solver.frontier_sweep import State, Sweep
from game.variants import Mines

WaysByMines: TypeAlias = dict[int, int]
"""This maps a number of mines to a count of ways to place them.

The key packs the positive and the negative mines into one integer, so that keys can be added.
"""

MAX_TERMS = 500_000
"""One component may use this many counts. The limit bounds the memory, whatever the budget."""

_POSITIVE = 1 << 16
_USES = {0: 0, 1: _POSITIVE, -1: 1}


class Counts(NamedTuple):
    """Holds counts of layouts.

    All are scaled by one constant, so only their ratios have meaning.
    """

    layouts: int
    mined: dict[Cell, dict[int, int]]
    """This maps each swept cell and value to the number of layouts in which the cell has it."""
    interior_mines: int
    """This is the number of mines in the interior cells, added up over all layouts."""


def count_layouts(sweeps: Sequence[Sweep], interior: int, left: Mines, budget: Budget) -> Counts:
    """Count the layouts. The `interior` cells touch no number, and take the leftover mines."""
    forward = [_forward(sweep, budget) for sweep in sweeps]
    before: list[WaysByMines] = [{0: 1}]
    for ways_by_step in forward:
        before.append(_product(before[-1], ways_by_step[-1][0], budget))

    # `after` maps the mines used so far to the number of ways to fill in the rest of the board.
    after = _interior_fillings(before[-1], interior, left, budget)
    layouts = sum(ways * after[used] for used, ways in before[-1].items())
    interior_mines = sum(
        ways * after[used] * (left.total - sum(divmod(used, _POSITIVE)))
        for used, ways in before[-1].items()
    )
    mined: dict[Cell, dict[int, int]] = {}
    for sweep, ways_by_step, earlier in zip(
        sweeps[::-1], forward[::-1], before[-2::-1], strict=True
    ):
        own = ways_by_step[-1][0]
        mined |= _backward(sweep, ways_by_step, _weigh(own, earlier, after, budget), budget)
        after = _weigh(earlier, own, after, budget)
    return Counts(layouts, mined, interior_mines)


def _forward(sweep: Sweep, budget: Budget) -> list[dict[State, WaysByMines]]:
    """Return the ways of reaching each state, before each cell and after the last one."""
    ways_by_step, room = [{0: {0: 1}}], MAX_TERMS
    for layer in sweep.layers:
        reached: dict[State, WaysByMines] = {}
        for state, by_mines in ways_by_step[-1].items():
            budget.check()
            for value, change in layer[state]:
                uses, onward = _USES[value], reached.get(state + change)
                if onward is None:
                    reached[state + change] = {used + uses: ways for used, ways in by_mines.items()}
                else:
                    for used, ways in by_mines.items():
                        onward[used + uses] = onward.get(used + uses, 0) + ways
        if (room := room - sum(map(len, reached.values()))) < 0:
            raise OutOfBudget
        ways_by_step.append(reached)
    return ways_by_step


def _backward(
    sweep: Sweep, ways_by_step: list[dict[State, WaysByMines]], weights: WaysByMines, budget: Budget
) -> dict[Cell, dict[int, int]]:
    """Count each cell's layouts by value, as the ways to reach it times the ways to finish."""
    mined, after = {}, {0: weights}
    for cell, layer, reached in zip(
        sweep.cells[::-1], sweep.layers[::-1], ways_by_step[-2::-1], strict=True
    ):
        mined[cell] = by_value = dict.fromkeys(_USES, 0)
        before = {}
        for state, by_mines in reached.items():
            budget.check()
            before[state] = going_on = dict.fromkeys(by_mines, 0)
            for value, change in layer[state]:
                uses, onward, layouts = _USES[value], after[state + change], 0
                for used, ways in by_mines.items():
                    weight = onward[used + uses]
                    going_on[used] += weight
                    layouts += ways * weight
                by_value[value] += layouts
        after = before
    return mined


def _product(one: WaysByMines, other: WaysByMines, budget: Budget) -> WaysByMines:
    product: WaysByMines = {}
    for used, ways in one.items():
        budget.check()
        for more, times in other.items():
            product[used + more] = product.get(used + more, 0) + ways * times
    return product


def _weigh(
    own: WaysByMines, others: WaysByMines, after: Mapping[int, int], budget: Budget
) -> WaysByMines:
    """For each number of mines in one component, count the ways to fill the rest of the board."""
    weights = {}
    for used in own:
        budget.check()
        weights[used] = sum(ways * after[used + more] for more, ways in others.items())
    return weights


def _interior_fillings(
    by_mines: WaysByMines, cells: int, left: Mines, budget: Budget
) -> WaysByMines:
    """Return the ways to put the leftover mines in the interior, for each number of mines used.

    That is cells! / (positive! negative! safe!), scaled by a constant that keeps the numbers short.
    """
    shares = {}
    for used in by_mines:
        positive, negative = left.positive - used // _POSITIVE, left.negative - used % _POSITIVE
        if min(share := (positive, negative, cells - positive - negative)) >= 0:
            shares[used] = share
    most = [max(column) for column in zip(*shares.values(), strict=True)]
    fillings = dict.fromkeys(by_mines, 0)
    for used, share in shares.items():
        budget.check()
        a, b, c = (perm(top, top - number) for top, number in zip(most, share, strict=True))
        fillings[used] = a * b * c
    return fillings
