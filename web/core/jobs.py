"""Runs work outside requests: periodic jobs on one timer thread, and long ones on their own.

Every process runs the periodic jobs, and may stop at any moment. So a job must be safe to run
twice at once, and to cut off and begin again.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from flask import Flask, current_app
from sqlalchemy.exc import SQLAlchemyError

from web.core.db.connection import cause

T = TypeVar("T")

TICK_SECONDS = 1

_starting = threading.Lock()


@dataclass
class Jobs:
    periodic: dict[Callable[[], object], float] = field(default_factory=dict)
    """Each job, with the seconds from the end of one run to the start of the next."""
    timer: threading.Thread | None = None
    background: dict[str, Future[Any]] = field(default_factory=dict)


def init_app(app: Flask) -> None:
    app.extensions["jobs"] = Jobs()
    if not app.testing:
        # Our own servers start the timer at once. This covers others, such as `flask run`.
        app.before_request(partial(start_timer, app))


def repeat(app: Flask, job: Callable[[], object], *, seconds: float) -> None:
    """Run the job when the timer starts, and then at this interval."""
    _jobs(app).periodic[job] = seconds


def start_timer(app: Flask) -> None:
    """Start the timer unless it runs. Call this after any fork, which no thread survives."""
    jobs = _jobs(app)
    with _starting:
        if jobs.timer is None:
            jobs.timer = threading.Thread(target=_keep_time, args=[app], name="jobs", daemon=True)
            jobs.timer.start()


def run_in_background(name: str, job: Callable[[], T]) -> Future[T] | None:
    """Run the job in a new thread. Return None if this process is still at one of that name."""
    context, running = current_app.app_context(), _jobs(current_app).background
    outcome: Future[T] = Future()
    with _starting:
        if name in running and not running[name].done():
            return None
        running[name] = outcome

    def run() -> None:
        try:
            with context:
                result = job()
        except Exception as error:
            _log_failure(context.app, name, error)
            outcome.set_exception(error)
        else:
            outcome.set_result(result)

    threading.Thread(target=run, name=name, daemon=True).start()
    return outcome


def _keep_time(app: Flask) -> None:
    periodic = _jobs(app).periodic
    due = dict.fromkeys(periodic, time.monotonic())
    while True:
        for job, seconds in periodic.items():
            if time.monotonic() >= due[job]:
                try:
                    with app.app_context():
                        job()
                except Exception as error:
                    _log_failure(app, job.__name__, error)
                due[job] = time.monotonic() + seconds
        time.sleep(TICK_SECONDS)


def _log_failure(app: Flask, name: str, error: Exception) -> None:
    """Log one line if the database failed, and the traceback too if our own code did."""
    bug = None if isinstance(error, SQLAlchemyError) else error
    app.logger.warning("The job %r was cut short: %s", name, cause(error), exc_info=bug)


def _jobs(app: Flask) -> Jobs:
    jobs: Jobs = app.extensions["jobs"]
    return jobs
