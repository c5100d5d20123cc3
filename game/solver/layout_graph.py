"""Lists all the layouts that fit a position, or draws a fair sample of them.

The undecided cells are filled one after another. A *node* is all that matters of the cells so far:
the sweep's state, and the mines used. Every path through the nodes is a layout, and each node knows
how many paths lead on from it.
"""

from collections import defaultdict
from functools import cache
from itertools import cycle
from math import comb
from random import Random
from typing import TypeAlias

from game.grid import Cell
from game.solver.analysis import Analysis
from game.solver.budget import Budget, OutOfBudget
from game.solver.cell_values import NEGATIVE, SAFE, VALUES
from game.solver.layout_set import Layouts, LayoutSet

Node: TypeAlias = int
"""A node packs a sweep's state, the positive mines used and the negative ones into one integer."""

SAMPLE_SIZE = 2**14
"""With this many layouts, a chance is right to within about 0.3 percentage points."""
MAX_NODES = 60_000
SMALL_INTERIOR = 40
"""The cells of a larger interior hardly depend on each other, so each is sampled by itself."""

_STATE_SHIFT, _POSITIVE_SHIFT, _COUNT = 32, 16, 0xFFFF
_USES = {0: 0, 1: 1 << _POSITIVE_SHIFT, -1: 1}
_CHANCE_BITS, _MAX_DRAWS, _INTERIOR_DRAWS = 10, 2**12, 2**10


class _Mines:
    """Collects, for each cell, the layouts in which it holds a mine."""

    def __init__(self) -> None:
        self.of_any_sign = defaultdict[Cell, Layouts](int)
        self.negative = defaultdict[Cell, Layouts](int)

    def add(self, cell: Cell, value: int, layouts: Layouts) -> None:
        if value:
            self.of_any_sign[cell] |= layouts
        if value < 0:
            self.negative[cell] |= layouts


class LayoutGraph:
    def __init__(self, analysis: Analysis, budget: Budget, *, whole: bool = False) -> None:
        """Build the graph of an exact analysis. It leaves a large interior out, unless `whole`."""
        self._analysis, self._budget = analysis, budget
        interior, options = analysis.interior, analysis.reasoning.options
        self.is_whole = whole or len(interior) <= SMALL_INTERIOR
        self._left_out = [] if self.is_whole else interior

        layers = [pair for s in analysis.sweeps for pair in zip(s.cells, s.layers, strict=True)]
        if self.is_whole:
            layers += [(c, {0: [(value, 0) for value in VALUES[options[c]]]}) for c in interior]
        self._cells = [cell for cell, _ in layers]
        self._steps = [
            {
                state: [(value, (change << _STATE_SHIFT) + _USES[value]) for value, change in ways]
                for state, ways in layer.items()
            }
            for _, layer in layers
        ]
        self._paths = self._count_paths()
        self.count = self._paths[0][0]
        """This is how many layouts fit the position."""

    def list_all(self) -> LayoutSet:
        """Return every layout. The graph must be whole, and `count` small."""
        mines = _Mines()
        # The layouts that share a path so far get consecutive numbers. Each bit starts such a run.
        starts = {0: 1}
        for cell, steps, paths in zip(self._cells, self._steps, self._paths[1:], strict=True):
            onward = defaultdict[Node, Layouts](int)
            for node, runs in starts.items():
                for value, change in steps[node >> _STATE_SHIFT]:
                    if length := paths.get(node + change):
                        onward[node + change] |= runs
                        mines.add(cell, value, (runs << length) - runs)
                        runs <<= length
            starts = onward
        return self._build_set(self.count, mines)

    def sample(self) -> LayoutSet:
        """Return `SAMPLE_SIZE` random layouts. They never vary, and so nor does the advice."""
        mines, groups = _Mines(), {0: (1 << SAMPLE_SIZE) - 1}
        for index, (cell, steps) in enumerate(zip(self._cells, self._steps, strict=True)):
            self._budget.check()
            onward, paths = defaultdict[Node, Layouts](int), self._paths[index + 1]
            for node, layouts in groups.items():
                remaining = self._paths[index][node]
                for draw, (value, change) in enumerate(steps[node >> _STATE_SHIFT], 2 * index):
                    if not (ways := paths.get(node + change)):
                        continue
                    taken = layouts & _draw(draw, ways / remaining) if ways < remaining else layouts
                    remaining -= ways
                    if taken:
                        layouts ^= taken
                        onward[node + change] |= taken
                        mines.add(cell, value, taken)
            groups = onward
        if self._left_out:
            self._sample_interior(groups, mines)
        return self._build_set(SAMPLE_SIZE, mines)

    def _count_paths(self) -> list[dict[Node, int]]:
        """Return how many layouts lead on from each node, before each cell and after the last."""
        positive, negative = self._analysis.mines_left
        reached, room = [[0]], MAX_NODES
        for steps in self._steps:
            self._budget.check()
            nodes = {n + change for n in reached[-1] for _, change in steps[n >> _STATE_SHIFT]}
            reached.append(
                [
                    node
                    for node in nodes
                    if node >> _POSITIVE_SHIFT & _COUNT <= positive and node & _COUNT <= negative
                ]
            )
            if (room := room - len(reached[-1])) < 0:
                raise OutOfBudget

        paths = [{node: self._count_interior_fillings(node) for node in reached.pop()}]
        for steps in reversed(self._steps):
            self._budget.check()
            after, before = paths[-1], {}
            for node in reached.pop():
                total = 0
                for _, change in steps[node >> _STATE_SHIFT]:
                    total += after.get(node + change, 0)
                before[node] = total
            paths.append(before)
        return paths[::-1]

    def _mines_left(self, node: Node) -> tuple[int, int]:
        positive, negative = self._analysis.mines_left
        return positive - (node >> _POSITIVE_SHIFT & _COUNT), negative - (node & _COUNT)

    def _count_interior_fillings(self, node: Node) -> int:
        self._budget.check()
        positive, negative = self._mines_left(node)
        return comb(len(self._left_out), positive + negative) * comb(positive + negative, negative)

    def _sample_interior(self, groups: dict[Node, Layouts], mines: _Mines) -> None:
        """Give each interior cell a mine at random, at the density that the frontier leaves."""
        left = [(self._mines_left(node), layouts.bit_count()) for node, layouts in groups.items()]
        places = SAMPLE_SIZE * len(self._left_out)
        density = sum(sum(counts) * size for counts, size in left) / places
        negative_density = sum(negative * size for (_, negative), size in left) / places
        everything = (1 << SAMPLE_SIZE) - 1
        # Cells that lie far apart share a draw, which bounds the memory on a large board.
        draws = range(2 * len(self._cells), 2 * len(self._cells) + _INTERIOR_DRAWS)
        drawn = [
            (_draw(draw, density) & everything, _draw(draw, negative_density) & everything)
            for draw in draws[: len(self._left_out)]
        ]
        for cell, (mined, negative) in zip(self._left_out, cycle(drawn), strict=False):
            mines.of_any_sign[cell], mines.negative[cell] = mined, negative

    def _build_set(self, size: int, found: _Mines) -> LayoutSet:
        """Add the cells that were decided beforehand, which are the same in every layout."""
        reasoning, everything = self._analysis.reasoning, (1 << size) - 1
        mines, negative = {}, dict(found.negative)
        for cell in reasoning.position.covered:
            options = reasoning.options[cell]
            mines[cell] = found.of_any_sign[cell] if options & SAFE else everything
            if options == NEGATIVE:
                negative[cell] = everything
        return LayoutSet(reasoning.position.view.grid, everything, mines, negative)


def _draw(number: int, chance: float) -> Layouts:
    """Return a random set that has each layout with this chance.

    Draws with different numbers are independent. With the same number, a larger chance adds to the
    set of a smaller one.
    """
    return _random_bits(round(chance * 2**_CHANCE_BITS)) >> number % _MAX_DRAWS


@cache
def _random_bits(threshold: int) -> int:
    """Return a bit for each of a fixed row of random numbers: whether it is below the threshold."""
    size, random, below = SAMPLE_SIZE + _MAX_DRAWS, Random(0), 0
    if threshold >> _CHANCE_BITS:
        return (1 << size) - 1
    for digit in range(_CHANCE_BITS):  # This compares all the numbers at once, from the last digit.
        zeros = random.getrandbits(size)
        below = below | zeros if threshold >> digit & 1 else below & zeros
    return below
