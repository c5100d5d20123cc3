"""What runs inside a pool process. It imports nothing of Flask, so it starts quickly."""

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import IO, TypeVar

from game.solver.budget import Budget

T = TypeVar("T")
_started_at = time.time()
_LENGTH_BYTES = 8


class TooLate(Exception):
    """A task spent over half of its time in the queue, so too little is left for a good answer."""


def serve() -> None:
    """Answer the questions on standard input, each with a result and an error, until it closes."""
    global _started_at
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a task prints mustn't be read as its answer.
    # Before the priority drops, or on a busy machine starting would take a task's whole time.
    for name in ("game.review", "game.solver.hints", "web.core.workers.tasks"):
        import_module(name)
    begin(os.getppid())
    _started_at = time.time()
    with suppress(EOFError, BrokenPipeError), answers:
        while True:
            send(answers, _answer(receive(sys.stdin.buffer)))


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_LENGTH_BYTES) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    length = int.from_bytes(pipe.read(_LENGTH_BYTES))
    message = pipe.read(length)
    if not message or len(message) < length:
        raise EOFError("the pipe closed")
    return message


def begin(server_id: int) -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    # A signal to the whole group mustn't cut short a request that the server is finishing.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    threading.Thread(target=_exit_with_server, args=[server_id], daemon=True).start()


def run(task: Callable[[Budget], T], asked_at: float, seconds: float) -> T:
    asked_at = max(asked_at, _started_at)  # This process's own start-up doesn't count.
    if time.time() > asked_at + seconds / 2:
        raise TooLate
    return task(Budget(time.time, asked_at + seconds))


def _answer(question: bytes) -> bytes:
    try:
        return pickle.dumps((run(*pickle.loads(question)), None))
    except Exception as error:
        error.add_note(traceback.format_exc())  # A traceback doesn't pickle.
        return pickle.dumps((None, error))


def _exit_with_server(server_id: int) -> None:
    while os.name == "nt" or os.getppid() == server_id:
        time.sleep(1)
    os._exit(0)
