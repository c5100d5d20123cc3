"""Dealing a board that logic alone can clear.

Hardly any random dense board can be, so one is repaired: where the rehearsal is stuck, a mine that
is in the way moves to a part of the board that hasn't been seen yet. A repair can spoil an earlier
deduction, so a layout is accepted only when a fresh rehearsal clears it without one.
"""

from random import Random

from game.dealer import is_acceptable, scatter
from game.grid import Cell
from game.layout import Layout
from game.levels import Settings
from game.solver.bitboards import Bits, bitboard_of, pick
from game.solver.budget import Budget
from game.solver.fast_solve import Rehearsal

REHEARSALS = 40
"""After so many, a layout is given up for a new one."""


def deal_no_guess(settings: Settings, first: Cell, random: Random, budget: Budget) -> Layout:
    """Raises `OutOfBudget` if the mines are too dense for a board to be found."""
    grid, board = settings.grid, bitboard_of(settings.grid)
    start = board.of([first])
    allowed = board.everywhere & ~(start | board.around(start))
    while True:
        budget.check()
        mines = scatter(grid, settings.mines, first, random)
        positive, negative = (board.of(c for c in mines if mines[c] == sign) for sign in (1, -1))
        for _ in range(REHEARSALS):
            rehearsal = Rehearsal(board, positive, negative, start)
            if rehearsal.play(budget):
                signs = dict.fromkeys(board.cells(positive), 1)
                layout = Layout.of_mines(grid, signs | dict.fromkeys(board.cells(negative), -1))
                if is_acceptable(layout, settings):
                    return layout
                break
            while _repair(rehearsal, allowed, random) and not rehearsal.play(budget):
                pass
            positive, negative = rehearsal.positive, rehearsal.negative


def _repair(rehearsal: Rehearsal, allowed: Bits, random: Random) -> bool:
    """Move one mine. Says whether the rehearsal can go on, or has to begin again."""
    around, mines, undecided = rehearsal.board.around, rehearsal.mines, rehearsal.undecided
    seen = around(rehearsal.opened)
    # The second kind walls some cells in. The third is for cells that no step leads to.
    in_the_way = mines & undecided & seen or mines & around(undecided & ~mines) or mines
    free = allowed & ~mines
    unseen = free & undecided & ~seen
    rehearsal.move_mine(pick(in_the_way, random), pick(unseen or free, random))
    return bool(unseen)
