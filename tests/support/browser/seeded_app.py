"""Runs the app with chance taken out: every run has the same deals, and begins at noon UTC."""

import time
from functools import partial
from random import Random
from types import SimpleNamespace

import app
from web import clock, solver_pool, solver_tasks
from web.daily import boards
from web.imports import run_parser
from web.play import dealer, hints
from web.puzzles import views as puzzles
from web.replay import reviews

DAY = 86_400

if __name__ == "__main__":
    # Each deal gets a new generator, so that a board doesn't depend on the tests before it.
    dealer.SystemRandom = solver_tasks.SystemRandom = partial(Random, 1)
    boards.secrets = SimpleNamespace(randbelow=lambda size: Random(1).randrange(size))
    to_noon = DAY / 2 - time.time() % DAY
    clock.time = SimpleNamespace(time=lambda: time.time() + to_noon)
    # The solver has a low priority, so it would miss its deadlines while browsers take all cores.
    solver_pool.TIMEOUT_SECONDS = hints.SECONDS = puzzles.SOLVER_SECONDS = 60
    reviews.STEP_SECONDS = reviews.SECONDS_A_MOVE = 60
    run_parser.TIMEOUT_SECONDS = run_parser.WAIT_SECONDS = 60
    app.main()
