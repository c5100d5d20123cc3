"""Settings for `gunicorn "app:create_app()"`, which serves PostgreSQL on several cores.

A slow client holds one of gunicorn's threads, so put a proxy that buffers requests in front of it.
"""

import os
from typing import Any

from web import jobs
from web.config import KEEP_ALIVE_SECONDS, port

# A platform gives a PORT, and reaches it from outside. Without one, stay on this machine.
_host = os.environ.get("HOST") or ("0.0.0.0" if os.environ.get("PORT") else "127.0.0.1")
bind = f"{f'[{_host}]' if ':' in _host else _host}:{port()}"
workers = os.environ.get("WEB_CONCURRENCY", 2)
threads = 8
keepalive = KEEP_ALIVE_SECONDS
preload_app = True  # A database that can't be used then ends the start with one line.
forwarded_allow_ips = ""  # TRUSTED_PROXIES alone says whose headers to believe.
control_socket_disable = True


def post_worker_init(worker: Any) -> None:
    jobs.start(worker.wsgi)
