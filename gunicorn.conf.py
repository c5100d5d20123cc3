"""Settings for `gunicorn "app:create_app()"`, which serves PostgreSQL on several cores.

A slow client holds one of gunicorn's threads, so put a proxy that buffers requests in front of it.
"""

import os
from typing import Any

from web import jobs
from web.config import KEEP_ALIVE_SECONDS, port

# A hosting platform sets PORT and connects from outside. Without PORT, serve only this machine.
_host = os.environ.get("HOST") or ("0.0.0.0" if os.environ.get("PORT") else "127.0.0.1")
bind = f"{f'[{_host}]' if ':' in _host else _host}:{port()}"
workers = os.environ.get("WEB_CONCURRENCY", 2)
threads = 8
keepalive = KEEP_ALIVE_SECONDS
preload_app = True  # An unusable database then stops the start with a single error message.
forwarded_allow_ips = ""  # The app decides which proxies to trust, from TRUSTED_PROXIES.
control_socket_disable = True


def post_worker_init(worker: Any) -> None:
    jobs.start(worker.wsgi)
