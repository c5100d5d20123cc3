"""gunicorn reads this by itself, so `gunicorn "app:create_app()"` needs no arguments."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from gunicorn.glogging import Logger

from web.core import jobs
from web.core.config import port
from web.core.http import balancing, server_settings

# A platform gives a PORT, and reaches it from outside. Without one, stay on this machine.
_host = os.environ.get("HOST") or ("0.0.0.0" if os.environ.get("PORT") else "127.0.0.1")
bind = f"{f'[{_host}]' if ':' in _host else _host}:{port()}"

workers = server_settings.workers()
worker_class = "web.core.http.gunicorn_worker.Worker"
root_path = os.environ.get("SCRIPT_NAME", "")
keepalive = server_settings.KEEP_ALIVE_SECONDS
graceful_timeout = server_settings.GRACE_SECONDS
control_socket_disable = True

# A worker touches a file there between requests. On a disk, that can wait behind a commit.
worker_tmp_dir = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None

# A database that can't be used then ends the start with one line, and not one for each worker.
preload_app = True

# TRUSTED_PROXIES alone says whose headers to believe.
forwarded_allow_ips = ""


class LogToStandardOutput(Logger):  # type: ignore[misc]
    """`logconfig_dict` could do this, but then every request pays for an unread access log."""

    def setup(self, settings: Any) -> None:
        super().setup(settings)
        for handler in self.error_log.handlers:
            if type(handler) is logging.StreamHandler:
                handler.setStream(sys.stdout)


logger_class = LogToStandardOutput


_STOPS = {signal.SIGINT, signal.SIGQUIT, signal.SIGTERM}


def on_starting(arbiter: Any) -> None:
    # To gunicorn, SIGINT means "drop everything". To Fly it means "please stop".
    arbiter.handle_int = arbiter.handle_term
    arbiter.spawn_worker = partial(_with_stops_held, arbiter.spawn_worker)
    # Workers then share the loaded app's memory, and don't pause to search it for garbage.
    gc.freeze()
    gc.set_threshold(20_000)  # A request makes thousands of objects, and leaves almost none.


def pre_fork(arbiter: Any, worker: Any) -> None:
    worker.seat = balancing.free_seat(list(arbiter.WORKERS.values()))


def _with_stops_held(spawn_worker: Callable[[], int]) -> int:
    """A new worker would lose a signal that came before its handlers, and run until killed."""
    signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
    try:
        return spawn_worker()
    finally:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)


def post_worker_init(worker: Any) -> None:
    jobs.start_timer(worker.app.wsgi())
    release = partial(signal.pthread_sigmask, signal.SIG_UNBLOCK, _STOPS)
    if loop := getattr(worker, "loop", None):
        loop.call_soon(release)  # uvloop misses a signal that comes before it runs.
    else:
        release()
