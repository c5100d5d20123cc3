"""Runs periodic jobs on one timer thread, outside any request.

Every process runs the jobs, and may stop at any moment. So a job must be safe to run
twice at once, and to cut off and begin again.
"""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from web.core.db.connection import cause

TICK_SECONDS = 1

_starting = threading.Lock()


@dataclass
class Jobs:
    periodic: dict[Callable[[], object], float] = field(default_factory=dict)
    """Each job, with the seconds from the end of one run to the start of the next."""
    timer: threading.Thread | None = None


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
