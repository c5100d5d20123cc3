"""Serving with waitress, which runs on every system."""

import errno
import logging
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from web.core import config
from web.core.config import StartupError

THREADS = 12
GRACE_SECONDS = 25


def serve(create_app: Callable[[], Flask], host: str, port: int) -> None:
    listener = _listen(host, port)
    server = create_server(
        create_app(),
        sockets=[listener],
        threads=THREADS,
        connection_limit=500,  # A browser keeps several open. Windows can watch no more.
        # Above the app's own limit, so that all but absurd bodies get the app's clearer refusal.
        max_request_body_size=256 * config.MAX_BODY_BYTES,
        clear_untrusted_proxy_headers=False,  # TRUSTED_PROXIES says which to believe.
    )
    server.adj.send_bytes = 64 * 1024  # An answer's head and body then arrive together.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    signals: list[int] = []
    for stopping in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stopping, lambda number, _frame: signals.append(number))
    shown = f"[{host}]" if ":" in host else host
    print(
        f"Minesweeper is at http://{shown}:{listener.getsockname()[1]}/ (Ctrl+C stops it)",
        flush=True,
    )
    _run(server, signals)


def _run(server: Any, signals: list[int]) -> None:
    """waitress's own loop drops open requests at a signal. Here that takes a second signal."""

    def turn() -> None:
        wasyncore.loop(timeout=0.2, map=server._map, count=1)

    while not signals:
        turn()
    server.accepting = False
    with suppress(OSError):  # Whoever read the output may have gone with the same signal.
        print("Stopping", flush=True)
    deadline = time.monotonic() + GRACE_SECONDS
    turn()
    while len(signals) == 1 and time.monotonic() < deadline and _is_busy(server):
        turn()


def _is_busy(server: Any) -> bool:
    return any(
        channel.request or channel.requests or channel.total_outbufs_len
        for channel in server.active_channels.values()
    )


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartupError(
                f"Port {port} is already in use. Free it, or choose another with PORT or --port."
            ) from None
        raise StartupError(f"Can't listen on {host}, port {port}: {error.strerror}.") from None
