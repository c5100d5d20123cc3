"""Places the mines for a game's first reveal. Call it with no lock held, since it can be slow."""

from contextlib import suppress
from functools import partial
from random import SystemRandom
from time import thread_time

from game.dealer import deal
from game.errors import NotAllowed
from game.grid import Cell
from game.layout import Layout
from game.levels import Settings
from game.messages import nmsg
from game.solver.budget import Budget, OutOfBudget
from web.solver_pool import run_in_pool
from web.solver_tasks import deal_securely

CPU_SECONDS = 0.5
SECONDS = 2.4


def deal_layout(settings: Settings, first: Cell) -> Layout:
    if not settings.no_guess:
        return deal(settings, first, SystemRandom())
    if settings.is_preset:  # Most levels are dealt quickly here, where a busy pool can't refuse.
        with suppress(OutOfBudget):
            return deal_securely(settings, first, Budget(thread_time, thread_time() + CPU_SECONDS))
    try:
        return run_in_pool(partial(deal_securely, settings, first), SECONDS)
    except OutOfBudget:
        raise NotAllowed(
            nmsg(
                "No board without guesses was found for %(num)s mine in %(width)s × "
                "%(height)s cells. Try fewer mines.",
                "No board without guesses was found for %(num)s mines in %(width)s × "
                "%(height)s cells. Try fewer mines.",
                settings.mines.total,
                width=settings.width,
                height=settings.height,
            )
        ) from None
