"""Adapters from `game` functions to pool tasks. Like `process`, they import nothing of Flask."""

from random import SystemRandom

from game.formats import evf
from game.grid import Cell
from game.layout import Layout
from game.levels import Settings
from game.replay import Recording
from game.solver.budget import Budget
from game.solver.no_guess import deal_no_guess


def write_evf(recording: Recording, software: str, _budget: Budget) -> bytes:
    return evf.write(recording, software)


def deal_securely(settings: Settings, first: Cell, budget: Budget) -> Layout:
    """The system's generator can't be sent to another process, so it is made there."""
    return deal_no_guess(settings, first, SystemRandom(), budget)
