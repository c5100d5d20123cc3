"""The functions that run in the solver's processes. They import no Flask, to keep those small."""

import os
import time
from collections.abc import Callable
from random import SystemRandom
from typing import TypeVar

from game.grid import Cell
from game.layout import Layout
from game.levels import Settings
from game.solver.budget import Budget
from game.solver.no_guess import deal_no_guess

T = TypeVar("T")


def lower_priority() -> None:
    if hasattr(os, "nice"):
        os.nice(10)


def run(task: Callable[[Budget], T], seconds: float) -> T:
    return task(Budget(time.monotonic, time.monotonic() + seconds))


def deal_securely(settings: Settings, first: Cell, budget: Budget) -> Layout:
    """Deal a no-guess layout. `SystemRandom` can't be pickled, so the process makes its own."""
    return deal_no_guess(settings, first, SystemRandom(), budget)
