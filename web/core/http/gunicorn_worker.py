"""gunicorn's asyncio worker, serving Flask. A connection that stalls costs it no thread.

As it comes, that worker keeps a silent connection for ever, accepts until it has no file left,
and lets idle connections hold up a stop. tests/deploy pins the private names that mend this.
"""

import asyncio
import os
import signal
import socket
from contextlib import suppress
from functools import partial
from typing import Any

from gunicorn.asgi.protocol import ASGIProtocol
from gunicorn.workers.gasgi import ASGIWorker

from web.core.http import balancing
from web.core.http.bridge import Bridge
from web.core.http.server_settings import most_connections

_LAST_CALL_SECONDS = 0.2
"""At a stop, for a request that was already on its way."""
_HEAD_START_SECONDS = 0.002
"""For a worker with fewer connections to accept the next."""


class _Connection(ASGIProtocol):  # type: ignore[misc]
    def connection_made(self, transport: asyncio.Transport) -> None:
        super().connection_made(transport)
        self._arm_keepalive_timer()
        self.worker.admit(self)

    def data_received(self, data: bytes) -> None:
        connections = self.worker.connections
        connections[self] = connections.pop(self, None)
        super().data_received(data)

    def connection_lost(self, error: Exception | None) -> None:
        self.worker.connections.pop(self, None)
        balancing.note_connections(self.worker.seat, len(self.worker.connections))
        super().connection_lost(error)

    def close_if_idle(self) -> None:
        if self._awaiting_request:
            self.transport.close()


class Worker(ASGIWorker):  # type: ignore[misc]
    alive: bool
    asgi: Any
    seat = 0

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.connections: dict[_Connection, None] = {}
        """The one that has been silent for longest comes first."""
        self._stopping = asyncio.Event()
        self._opening: set[asyncio.Task[None]] = set()
        self._most_connections = most_connections(self.cfg.worker_connections)

    def load_wsgi(self) -> None:
        balancing.keep_to_one_core(self.seat, self.cfg.workers)
        balancing.switch_less()
        app = self.app.wsgi()
        self.asgi = Bridge(app, app.extensions["is_backup_upload"])

    def init_signals(self) -> None:
        super().init_signals()
        self.loop.add_signal_handler(signal.SIGINT, self.handle_exit_signal)

    def handle_exit_signal(self) -> None:
        super().handle_exit_signal()
        self._stopping.set()

    def admit(self, connection: _Connection) -> None:
        self.connections[connection] = None
        balancing.note_connections(self.seat, len(self.connections))
        if len(self.connections) > self._most_connections:
            quietest = next(iter(self.connections))
            del self.connections[quietest]
            quietest.transport.abort()

    async def _serve(self) -> None:
        self._tls = self._get_ssl_context()
        balancing.note_connections(self.seat, 0)
        for listener in self.sockets:
            listener.sock.setblocking(False)
            self._await_connection(listener.sock)
        while self.alive and self.ppid == os.getppid():
            self.notify()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), 1)
        self.alive = False
        await self._finish_requests()

    def _await_connection(self, listener: socket.socket) -> None:
        self.loop.add_reader(listener, self._take_or_leave, listener)

    def _take_or_leave(self, listener: socket.socket) -> None:
        if balancing.has_more_than_its_share(self.seat, self.cfg.workers):
            self.loop.remove_reader(listener)
            self.loop.call_later(_HEAD_START_SECONDS, self._take_if_left, listener)
        else:
            self._accept(listener)

    def _take_if_left(self, listener: socket.socket) -> None:
        """The other workers may be stuck."""
        if self.alive:
            self._accept(listener)
            self._await_connection(listener)

    def _accept(self, listener: socket.socket) -> None:
        with suppress(OSError):  # Another worker has it, or the client has left.
            line, _ = listener.accept()
            opening = self.loop.create_task(self._open(line))
            self._opening.add(opening)  # The loop keeps only a weak reference.
            opening.add_done_callback(self._opening.discard)

    async def _open(self, line: socket.socket) -> None:
        try:
            await self.loop.connect_accepted_socket(partial(_Connection, self), line, ssl=self._tls)
        except OSError:
            line.close()

    async def _finish_requests(self) -> None:
        for listener in self.sockets:
            self.loop.remove_reader(listener.sock)
            listener.sock.close()
        deadline = self.loop.time() + self.cfg.graceful_timeout
        while self.connections and not self._quick_shutdown and self.loop.time() < deadline:
            await asyncio.sleep(_LAST_CALL_SECONDS)
            for connection in list(self.connections):
                connection.close_if_idle()
