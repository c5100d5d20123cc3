"""gunicorn reads this by itself, so `gunicorn "app:create_app()"` needs no arguments."""

import gc
import logging
import os
import signal
import sys
from typing import Any

from gunicorn.glogging import Logger

# A platform gives a PORT, and reaches it from outside. Without one, stay on this machine.
_host = os.environ.get("HOST") or ("0.0.0.0" if os.environ.get("PORT") else "127.0.0.1")
bind = f"{f'[{_host}]' if ':' in _host else _host}:{os.environ.get('PORT') or 8000}"

# Kept-alive connections fall unevenly on workers, so two cores want more than two.
workers = int(os.environ.get("WEB_CONCURRENCY") or 3)
worker_class = "gthread"
threads = 12
keepalive = 75  # Longer than a proxy's own, or it would send into a closing connection.
graceful_timeout = 25  # Platforms kill after 30 s.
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


def on_starting(arbiter: Any) -> None:
    # To gunicorn, SIGINT means "drop everything". To Fly it means "please stop".
    arbiter.handle_int = arbiter.handle_term
    # Workers then share the loaded app's memory, and don't pause to search it for garbage.
    gc.freeze()


def post_worker_init(worker: Any) -> None:
    signal.signal(signal.SIGINT, worker.handle_exit)
