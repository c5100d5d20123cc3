"""Shows that a cell isn't provably safe, by finding a layout that fits and has a mine there."""

from collections.abc import Iterator
from typing import TypeAlias

from game.grid import Cell
from game.layout import Layout
from game.solver.budget import Budget
from game.solver.cell_values import IS_UNDECIDED, NEGATIVE, POSITIVE, VALUES
from game.solver.clue_graph import ClueGraph
from game.solver.deductions import Reasoning
from game.solver.frontier_sweep import State, Sweep, Ways
from game.variants import Mines

Layer: TypeAlias = dict[State, Ways]


def find_layout_with_mine(known: Reasoning, cell: Cell, budget: Budget) -> Layout | None:
    """Return a fitting layout with a mine in the cell, or None. It can raise `OutOfBudget`."""
    position, options = known.position, known.options
    signs = {c: VALUES[options[c]][0] for c in position.covered if not IS_UNDECIDED[options[c]]}
    if signs.get(cell) == 0:
        return None
    # Every sweep starts and ends in state 0, so the components' layers can be joined into one
    # chain.
    layers: dict[Cell, Layer] = {}
    for part in ClueGraph(position.clues, options).components():
        sweep = Sweep(part, options, budget)
        layers.update(zip(sweep.cells, sweep.layers, strict=True))
    interior = [c for c in known.undecided(position.covered) if c not in layers]
    if cell in interior:
        interior.remove(cell)
        layers[cell] = {0: [(value, 0) for value in VALUES[options[cell]]]}
    if cell in layers:
        layers[cell] = {
            state: [way for way in ways if way[0]] for state, ways in layers[cell].items()
        }

    total = position.view.mines
    left = Mines(total.positive - options.count(POSITIVE), total.negative - options.count(NEGATIVE))
    chain = _Chain(list(layers.values()), left, budget)
    for used in chain.totals():
        rest = [1] * (left.positive - used.positive) + [-1] * (left.negative - used.negative)
        if len(rest) <= len(interior):
            signs.update(zip(layers, chain.filling(used), strict=True))
            signs.update((interior[i * len(interior) // len(rest)], s) for i, s in enumerate(rest))
            return Layout.from_mines(position.view.grid, signs)
    return None


class _Chain:
    """Tracks which numbers of mines can lead to each state.

    They are stored as a bit set, with one bit for each pair of a positive and a negative count.
    """

    def __init__(self, layers: list[Layer], left: Mines, budget: Budget) -> None:
        self._layers = layers
        most = Mines(*(min(count, len(layers)) for count in left))
        # A spare bit keeps an excess negative mine from spilling into the next row.
        self._row = row = most.negative + 2
        self._shifts = {0: 0, -1: 1, 1: row}
        allowed = sum((2 ** (row - 1) - 1) << row * count for count in range(most.positive + 1))
        self._reached = [{0: 1}]
        for layer in layers:
            budget.check()
            onward: dict[State, int] = {}
            for state, bits in self._reached[-1].items():
                for value, change in layer[state]:
                    more = bits << self._shifts[value] & allowed
                    onward[state + change] = onward.get(state + change, 0) | more
            self._reached.append(onward)

    def totals(self) -> Iterator[Mines]:
        bits = self._reached[-1].get(0, 0)
        return (Mines(*divmod(i, self._row)) for i in range(bits.bit_length()) if bits >> i & 1)

    def filling(self, used: Mines) -> list[int]:
        """Return a value for each layer's cell, using exactly these mines.

        It works from the end.
        """
        bit, state, values = used.positive * self._row + used.negative, 0, []
        for layer, reached in zip(self._layers[::-1], self._reached[-2::-1], strict=True):
            state, value = next(
                (before, value)
                for before, bits in reached.items()
                for value, change in layer[before]
                if before + change == state and bits << self._shifts[value] >> bit & 1
            )
            bit -= self._shifts[value]
            values.append(value)
        return values[::-1]
