"""Tasks that need more than `game` has. Like the thinker, they import nothing of the web."""

from random import SystemRandom

from game.grid import Cell
from game.layout import Layout
from game.levels import Settings
from game.solver.budget import Budget
from game.solver.no_guess import deal_no_guess


def deal_securely(settings: Settings, first: Cell, budget: Budget) -> Layout:
    """The system's generator can't be sent to another process, so it is made there."""
    return deal_no_guess(settings, first, SystemRandom(), budget)
