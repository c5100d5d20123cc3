"""gunicorn's asyncio worker, serving Flask. A connection that stalls costs it no thread.

As it comes, that worker keeps a silent connection for ever, accepts until it has no file left,
and lets idle connections hold up a stop. tests/deploy pins the private names that mend this.
"""

import asyncio
import os
import signal
from contextlib import suppress
from functools import partial
from typing import Any

from gunicorn.asgi.protocol import ASGIProtocol
from gunicorn.workers.gasgi import ASGIWorker

from web.core.http.bridge import Bridge
from web.core.http.server_settings import most_connections

_LAST_CALL_SECONDS = 0.2
"""At a stop, for a request that was already on its way."""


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
        super().connection_lost(error)

    def close_if_idle(self) -> None:
        if self._awaiting_request:
            self.transport.close()


class Worker(ASGIWorker):  # type: ignore[misc]
    alive: bool
    asgi: Any

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.connections: dict[_Connection, None] = {}
        """The one that has been silent for longest comes first."""
        self._stopping = asyncio.Event()
        self._most_connections = most_connections(self.cfg.worker_connections)

    def load_wsgi(self) -> None:
        self.asgi = Bridge(self.app.wsgi())

    def init_signals(self) -> None:
        super().init_signals()
        self.loop.add_signal_handler(signal.SIGINT, self.handle_exit_signal)

    def handle_exit_signal(self) -> None:
        super().handle_exit_signal()
        self._stopping.set()

    def admit(self, connection: _Connection) -> None:
        self.connections[connection] = None
        if len(self.connections) > self._most_connections:
            quietest = next(iter(self.connections))
            del self.connections[quietest]
            quietest.transport.abort()

    async def _serve(self) -> None:
        for listener in self.sockets:
            # asyncio accepts `backlog` connections at a go, which would leave other workers none.
            server = await self.loop.create_server(
                partial(_Connection, self),
                sock=listener.sock,
                ssl=self._get_ssl_context(),
                backlog=1,
            )
            listener.sock.listen(self.cfg.backlog)
            self.servers.append(server)
        while self.alive and self.ppid == os.getppid():
            self.notify()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), 1)
        self.alive = False
        await self._finish_requests()

    async def _finish_requests(self) -> None:
        for server in self.servers:
            server.close()
        deadline = self.loop.time() + self.cfg.graceful_timeout
        while self.connections and not self._quick_shutdown and self.loop.time() < deadline:
            await asyncio.sleep(_LAST_CALL_SECONDS)
            for connection in list(self.connections):
                connection.close_if_idle()
