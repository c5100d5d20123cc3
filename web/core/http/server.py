"""Serving with waitress, which runs on every system."""

import errno
import select
import signal
import socket
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from web.core import jobs
from web.core.config import StartupError
from web.core.http import early_refusals
from web.core.http.request_threads import RequestThreads
from web.core.http.server_settings import (
    ABSURD_BODY_BYTES,
    GRACE_SECONDS,
    KEEP_ALIVE_SECONDS,
    most_connections,
)

CONNECTIONS = 480  # Windows can watch 512 sockets.


class _Dispatcher:
    """Takes the place of waitress's own threads, whose queue has no deadline."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._threads = RequestThreads()
        self._current = threading.local()

    def add_task(self, task: Any) -> None:
        self._threads.submit(partial(self._service, task))

    def _service(self, task: Any, is_late: bool) -> None:
        self._current.is_late = is_late
        task.service()

    def answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self._current.is_late:
            early_refusals.refuse_as_late(environ)
        return self._app(environ, start_response)


def serve(create_app: Callable[[], Flask], host: str, port: int) -> None:
    listener = _listen(host, port)
    app = create_app()
    jobs.start_timer(app)
    dispatcher: Any = _Dispatcher(app)
    connections = most_connections(CONNECTIONS)
    server = create_server(
        dispatcher.answer,
        sockets=[listener],
        _dispatcher=dispatcher,
        connection_limit=connections + 20,  # There it would stall, so `_make_room` acts sooner.
        channel_timeout=KEEP_ALIVE_SECONDS,
        max_request_body_size=ABSURD_BODY_BYTES,
        clear_untrusted_proxy_headers=False,  # TRUSTED_PROXIES says which to believe.
    )
    server.adj.send_bytes = 64 * 1024  # An answer's head and body then arrive together.
    signals: list[int] = []
    for stopping in (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(stopping, lambda number, _frame: signals.append(number))
    shown = f"[{host}]" if ":" in host else host
    print(
        f"Minesweeper is at http://{shown}:{listener.getsockname()[1]}/ (Ctrl+C stops it)",
        flush=True,
    )
    _run(server, signals, connections)


def _run(server: Any, signals: list[int], connections: int) -> None:
    """waitress's own loop drops open requests at a signal. Here that takes a second signal."""

    def turn() -> None:
        wasyncore.loop(timeout=0.2, use_poll=hasattr(select, "poll"), map=server._map, count=1)
        _make_room(server, connections)

    while not signals:
        turn()
    server.accepting = False
    with suppress(OSError):  # Whoever read the output may have gone with the same signal.
        print("Stopping", flush=True)
    deadline = time.monotonic() + GRACE_SECONDS
    turn()
    while len(signals) == 1 and time.monotonic() < deadline and _is_busy(server):
        turn()


def _make_room(server: Any, connections: int) -> None:
    """Close the connection that has been silent for longest, so that a newcomer always gets in."""
    if len(server.active_channels) > connections:
        waiting = [channel for channel in server.active_channels.values() if not channel.requests]
        if waiting:
            min(waiting, key=lambda channel: channel.last_activity).handle_close()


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
