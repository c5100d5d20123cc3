"""Counting the layouts that fit, which ties the parts together through the number of mines.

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
"""A figure for each number of mines used. The key holds both signs' numbers, so keys add up."""

MAX_TERMS = 500_000
"""In the tallies of one part. It bounds the memory, whatever the budget."""

_POSITIVE = 1 << 16
_USES = {0: 0, 1: _POSITIVE, -1: 1}


class Counts(NamedTuple):
    """In proportion to the numbers of layouts."""

    layouts: int
    mined: dict[Cell, dict[int, int]]
    """For each swept cell, the layouts in which it has each value."""
    interior_mines: int
    """The mines in the other cells, added up over all layouts."""


def count_layouts(sweeps: Sequence[Sweep], interior: int, left: Mines, budget: Budget) -> Counts:
    """`beyond` cells, which no number counts, take the mines that the parts leave over."""
    forward = [_forward(sweep, budget) for sweep in sweeps]
    before: list[WaysByMines] = [{0: 1}]
    for tallies in forward:
        before.append(_product(before[-1], tallies[-1][0], budget))

    # `after` says in how many ways all that comes later can go on from each number of mines.
    after = _interior_fillings(before[-1], interior, left, budget)
    layouts = sum(ways * after[used] for used, ways in before[-1].items())
    interior_mines = sum(
        ways * after[used] * (left.total - sum(divmod(used, _POSITIVE)))
        for used, ways in before[-1].items()
    )
    mined: dict[Cell, dict[int, int]] = {}
    for sweep, tallies, earlier in zip(sweeps[::-1], forward[::-1], before[-2::-1], strict=True):
        own = tallies[-1][0]
        mined |= _backward(sweep, tallies, _weigh(own, earlier, after, budget), budget)
        after = _weigh(earlier, own, after, budget)
    return Counts(layouts, mined, interior_mines)


def _forward(sweep: Sweep, budget: Budget) -> list[dict[State, WaysByMines]]:
    """Before each cell and after the last: the ways of reaching each state."""
    tallies, room = [{0: {0: 1}}], MAX_TERMS
    for layer in sweep.layers:
        reached: dict[State, WaysByMines] = {}
        for state, tally in tallies[-1].items():
            budget.check()
            for value, change in layer[state]:
                uses, onward = _USES[value], reached.get(state + change)
                if onward is None:
                    reached[state + change] = {used + uses: ways for used, ways in tally.items()}
                else:
                    for used, ways in tally.items():
                        onward[used + uses] = onward.get(used + uses, 0) + ways
        if (room := room - sum(map(len, reached.values()))) < 0:
            raise OutOfBudget
        tallies.append(reached)
    return tallies


def _backward(
    sweep: Sweep, tallies: list[dict[State, WaysByMines]], weights: WaysByMines, budget: Budget
) -> dict[Cell, dict[int, int]]:
    """A value's layouts are the ways of getting to it, times the ways of going on from it."""
    mined, after = {}, {0: weights}
    for cell, layer, reached in zip(
        sweep.cells[::-1], sweep.layers[::-1], tallies[-2::-1], strict=True
    ):
        mined[cell] = by_value = dict.fromkeys(_USES, 0)
        before = {}
        for state, tally in reached.items():
            budget.check()
            before[state] = going_on = dict.fromkeys(tally, 0)
            for value, change in layer[state]:
                uses, onward, layouts = _USES[value], after[state + change], 0
                for used, ways in tally.items():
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
    """For each number of mines in `own`, the ways of adding `others` and going on."""
    weights = {}
    for used in own:
        budget.check()
        weights[used] = sum(ways * after[used + more] for more, ways in others.items())
    return weights


def _interior_fillings(tally: WaysByMines, cells: int, left: Mines, budget: Budget) -> WaysByMines:
    """cells! / (positive! negative! safe!), times a constant that keeps the numbers short."""
    shares = {}
    for used in tally:
        positive, negative = left.positive - used // _POSITIVE, left.negative - used % _POSITIVE
        if min(share := (positive, negative, cells - positive - negative)) >= 0:
            shares[used] = share
    most = [max(column) for column in zip(*shares.values(), strict=True)]
    fillings = dict.fromkeys(tally, 0)
    for used, share in shares.items():
        budget.check()
        a, b, c = (perm(top, top - number) for top, number in zip(most, share, strict=True))
        fillings[used] = a * b * c
    return fillings
