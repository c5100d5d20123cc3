"""Finds the chances of winning by trying every layout and every move, as a check on the solver."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations

from tests.support.naive_game import NaiveBoard


def naive_chances(game, rows, variant):
    """Return how many layouts fit, and each cell's chance of winning, by trying every move."""
    board = NaiveBoard(rows, variant)
    covered = [cell for cell in board.value if not game.is_open(game.grid.cell(*cell))]
    around = {cell: board.neighbours(cell) for cell in board.value}

    def number(signs, cell):
        near = [signs[other] for other in around[cell] if other in signs]
        return sum(near) if near else None

    shown = {cell: board.number(cell) for cell in board.value if cell not in covered}
    layouts = [
        signs
        for mines in combinations(covered, game.mines.total)
        for negatives in combinations(mines, game.mines.negative)
        for signs in [dict.fromkeys(mines, 1) | dict.fromkeys(negatives, -1)]
        if all(number(signs, cell) == value for cell, value in shown.items())
    ]

    def wins_after(cell, possible, closed):
        by_number = defaultdict(list)
        for index in possible:
            if cell not in layouts[index]:
                by_number[number(layouts[index], cell)].append(index)
        return sum(wins(tuple(group), closed - {cell}) for group in by_number.values())

    @cache
    def wins(possible, closed):
        if len(closed) == game.mines.total:
            return len(possible)
        return max(wins_after(cell, possible, closed) for cell in closed)

    everything, count = range(len(layouts)), len(layouts)
    return count, {
        game.grid.cell(*cell): Fraction(wins_after(cell, everything, frozenset(covered)), count)
        for cell in covered
    }
