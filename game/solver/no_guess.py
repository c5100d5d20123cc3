"""Deals a board that logic alone can clear.

Hardly any dense random board is like that, so a random one is repaired. Where the solver is stuck,
a mine that is in the way moves to a part of the board that hasn't been seen yet. A repair can spoil
an earlier deduction, so a layout is accepted only when a new solver clears it with no repair.
"""

from random import Random

from game.dealer import is_acceptable, scatter
from game.grid import Cell
from game.layout import Layout
from game.levels import Settings
from game.solver.bitboards import Bits, get_bitboard, pick_random_bit
from game.solver.budget import Budget
from game.solver.fast_solve import FastSolver

MAX_SOLVES = 40
"""A layout that still needs repairs after this many solves is given up for a new one."""


def deal_no_guess(settings: Settings, first: Cell, random: Random, budget: Budget) -> Layout:
    """Return a layout that needs no guess. Raise `OutOfBudget` if none is found in time."""
    grid, board = settings.grid, get_bitboard(settings.grid)
    start = board.to_bits([first])
    allowed = board.everywhere & ~(start | board.around(start))
    while True:
        budget.check()
        mines = scatter(grid, settings.mines, first, random)
        positive, negative = (
            board.to_bits(c for c in mines if mines[c] == sign) for sign in (1, -1)
        )
        for _ in range(MAX_SOLVES):
            solver = FastSolver(board, positive, negative, start)
            if solver.play(budget):
                signs = dict.fromkeys(board.to_cells(positive), 1)
                layout = Layout.from_mines(
                    grid, signs | dict.fromkeys(board.to_cells(negative), -1)
                )
                if is_acceptable(layout, settings):
                    return layout
                break
            while _repair(solver, allowed, random) and not solver.play(budget):
                pass
            positive, negative = solver.positive, solver.negative


def _repair(solver: FastSolver, allowed: Bits, random: Random) -> bool:
    """Move one blocking mine, and return whether the solver can go on without starting again."""
    around, mines, undecided = solver.board.around, solver.mines, solver.undecided
    seen = around(solver.opened)
    # Prefer an undecided mine beside an open cell, then a mine that walls safe cells in. Any mine
    # will do if some cells can't be reached at all.
    in_the_way = mines & undecided & seen or mines & around(undecided & ~mines) or mines
    free = allowed & ~mines
    unseen = free & undecided & ~seen
    solver.move_mine(pick_random_bit(in_the_way, random), pick_random_bit(unseen or free, random))
    return bool(unseen)
