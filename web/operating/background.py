"""Work that is too long for a request, and that is safe to cut off and begin again."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from flask import current_app

from web.core.db.connection import cause

T = TypeVar("T")

_starting = threading.Lock()


def start(name: str, work: Callable[[], T]) -> Future[T] | None:
    """Run it in a thread. None if this process is still at an earlier job of that name."""
    app = current_app._get_current_object()  # type: ignore[attr-defined]
    outcome: Future[T] = Future()
    with _starting:
        jobs = app.extensions.setdefault("jobs", {})
        if name in jobs and not jobs[name].done():
            return None
        jobs[name] = outcome

    def run() -> None:
        try:
            with app.app_context():
                result = work()
        except Exception as error:
            app.logger.warning("%s was cut short: %s", name, cause(error))
            outcome.set_exception(error)
        else:
            outcome.set_result(result)

    threading.Thread(target=run, name=name, daemon=True).start()
    return outcome
