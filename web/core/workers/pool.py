"""A fixed number of low-priority processes.

A busy thread would hold Python's lock against everyone's moves. An executor's processes share one
queue, so one that is frozen stops them all. Here each has its own pipes, and is replaced alone.
"""

import atexit
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar, cast

from flask import current_app
from werkzeug.exceptions import ServiceUnavailable

from game.messages import msg
from game.solver.budget import Budget
from models import db
from web.core.render.languages import say
from web.core.workers import process

PROCESSES = 2
PLACES = 6
"""Tasks that run or wait. Each holds one of the server's threads."""
ANSWER_SECONDS = 3.5
"""A process that takes longer is taken for frozen. It is under the time that a page waits."""

T = TypeVar("T")
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; import {process.__name__} as p; p.serve()"


class _Broken(Exception):
    """A process died, or gave no answer in time."""


class _Solver:
    """One process at a time, started when it is first needed."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        atexit.register(self._end)

    def ask(self, question: bytes, seconds: float) -> Any:
        try:
            child = self._living_child()
            # Its death ends a write that it doesn't read, as well as the wait for its answer.
            alarm = threading.Timer(seconds, child.kill)
            alarm.daemon = True
            alarm.start()
            try:
                process.send(cast(IO[bytes], child.stdin), question)
                return pickle.loads(process.receive(cast(IO[bytes], child.stdout)))
            finally:
                alarm.cancel()
        except (OSError, EOFError) as error:
            self._end()
            raise _Broken(error) from None

    def _living_child(self) -> "subprocess.Popen[bytes]":
        if self._child is None or self._child.poll() is not None:
            self._end()
            command = [sys.executable, "-c", _PROGRAM, *sys.path]
            self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        return self._child

    def _end(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:  # Leaving the block closes the pipes.
                child.kill()
            child.wait()


_places = threading.BoundedSemaphore(PLACES)
# The last one back goes first, so a second process starts only when two tasks overlap.
_free = queue.LifoQueue[_Solver]()
for _ in range(PROCESSES):
    _free.put(_Solver())


def run_in_pool(task: Callable[[Budget], T], seconds: float) -> T:
    """Run a task, which must pickle, with a budget that ends `seconds` from now."""
    if not _places.acquire(blocking=False):
        raise _busy()
    try:
        db.session.close()  # Others can use the connection meanwhile.
        return cast(T, _run(task, seconds))
    except (process.TooLate, queue.Empty):
        raise _busy() from None
    except _Broken as error:
        current_app.logger.warning("A solver process died or froze, and is replaced: %s", error)
        raise _busy() from None
    finally:
        _places.release()


def _busy() -> ServiceUnavailable:
    why = msg("The server is busy thinking. Try again in a moment.")
    return ServiceUnavailable(say(why), retry_after=1)


def _run(task: Callable[[Budget], object], seconds: float) -> object:
    deadline = time.monotonic() + max(ANSWER_SECONDS, seconds + 1)
    question = pickle.dumps((task, time.time(), seconds))
    solver = _free.get(timeout=seconds / 2)
    try:
        result, error = solver.ask(question, deadline - time.monotonic())
    finally:
        _free.put(solver)
    if error:
        raise error
    return result
