"""Serving with waitress, which runs on every system."""

import errno
import logging
import socket
from collections.abc import Callable

from flask import Flask
from waitress.server import create_server

from web import config
from web.config import StartupError

THREADS = 8


def serve(create_app: Callable[[], Flask]) -> None:
    host, port = config.address()
    listener = _listen(host, port)
    server = create_server(
        create_app(),
        sockets=[listener],
        threads=THREADS,
        # Above the app's own limit, so that all but absurd bodies get the app's clearer refusal.
        max_request_body_size=256 * config.MAX_BODY_BYTES,
    )
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    shown = f"[{host}]" if ":" in host else host
    print(
        f"Minesweeper is at http://{shown}:{listener.getsockname()[1]}/ (Ctrl+C stops it)",
        flush=True,
    )
    server.run()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartupError(
                f"Port {port} is already in use. Stop what is using it, or set PORT to another."
            ) from None
        raise StartupError(f"Can't listen on {host}, port {port}: {error.strerror}.") from None
