"""Runs background jobs at intervals, each in a thread of its own.

Every process runs the jobs, and may stop at any moment. So a job must be safe to run twice at
once, and safe to interrupt.
"""

import threading
import time
from collections.abc import Callable
from functools import cache

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError

from web.database.connection import describe_error


def init_app(app: Flask) -> None:
    app.extensions["jobs"] = {}
    if not app.testing:
        # server.py and gunicorn.conf.py call `start`. Under `flask run`, the first request does.
        app.before_request(lambda: start(app))


def schedule(app: Flask, job: Callable[[], object], *, seconds: float) -> None:
    """Register a job, to be run when `start` is called and then at this interval."""
    app.extensions["jobs"][job] = seconds


@cache
def start(app: Flask) -> None:
    """Start the jobs, unless they are running. Call this after any fork, which loses threads."""
    for job, seconds in app.extensions["jobs"].items():
        threading.Thread(target=_run_forever, args=[app, job, seconds], daemon=True).start()


def _run_forever(app: Flask, job: Callable[[], object], seconds: float) -> None:
    while True:
        try:
            with app.app_context():
                job()
        except SQLAlchemyError as error:
            app.logger.warning("The job %r was cut short: %s", job.__name__, describe_error(error))
        except Exception:
            app.logger.exception("The job %r failed", job.__name__)
        time.sleep(seconds)
