"""Flask behind an ASGI server. A request gets a thread only when all of it has arrived.

The usual adapters (asgiref's, a2wsgi) put no deadline on a body or on their queue.
"""

import asyncio
import re
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeAlias
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import RequestEntityTooLarge, RequestTimeout

from game.messages import msg
from web.core.http.early_refusals import refuse, refuse_as_late
from web.core.http.request_threads import RequestThreads
from web.core.http.server_settings import ABSURD_BODY_BYTES, BACKUP_BYTES, BACKUP_SECONDS

CLIENT_SECONDS = 20
"""For a client to send a body, or to take one part of an answer."""
KEPT_BODY_BYTES = 2 * 2**20
"""Only a backup can be larger than this. Up to it, the app's own limits decide."""
PART_BYTES = 256 * 1024
"""A streamed answer goes out in parts of about this size, each when the last has been taken."""
_IN_MEMORY_BYTES = 16 * 1024
_ORIGIN = re.compile(rb"^https?://[^/]*")  # A proxy may ask for a whole URL.

Message: TypeAlias = dict[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]


class _ClientLeft(Exception):
    pass


class Bridge:
    def __init__(
        self, app: WSGIApplication, is_backup: Callable[[WSGIEnvironment], bool] = lambda _: False
    ) -> None:
        self._app, self._is_backup = app, is_backup
        self._threads = RequestThreads()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await send({"type": "websocket.close"})
            return
        environ = _environ(scope)
        # The thread closes it, since the client may leave while the app still reads.
        body = environ["wsgi.input"] = SpooledTemporaryFile(_IN_MEMORY_BYTES)  # noqa: SIM115
        try:
            await _read_body(environ, receive, body, is_backup=self._is_backup(environ))
        except (_ClientLeft, asyncio.CancelledError):
            body.close()
            return
        exchange = _Exchange(self._app, environ, send)
        self._threads.submit(exchange.run)
        await exchange.finish()


def _environ(scope: Message) -> WSGIEnvironment:
    name, port = scope["server"] or ("localhost", 80)
    path = unquote_to_bytes(_ORIGIN.sub(b"", scope["raw_path"])).decode("latin-1")
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": scope["root_path"],
        "PATH_INFO": path.removeprefix(scope["root_path"]),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": name,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for header, value in scope["headers"]:
        key, text = header.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        if key not in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            key = f"HTTP_{key}"
        if key in environ:
            text = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") + text
        environ[key] = text
    environ.pop("HTTP_TRANSFER_ENCODING", None)  # The app gets the chunks joined, with a length.
    return environ


async def _read_body(
    environ: WSGIEnvironment, receive: Receive, body: IO[bytes], *, is_backup: bool
) -> None:
    most = BACKUP_BYTES if is_backup else KEPT_BODY_BYTES
    seconds = BACKUP_SECONDS if is_backup else CLIENT_SECONDS
    size, has_more = 0, True
    try:
        async with asyncio.timeout(seconds):
            while has_more and size < max(most + 1, ABSURD_BODY_BYTES):
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise _ClientLeft
                size, has_more = size + len(message["body"]), message["more_body"]
                if size <= most:
                    body.write(message["body"])
    except TimeoutError:
        why = msg("The request took over %(seconds)s s to arrive.", seconds=seconds)
        refuse(environ, RequestTimeout(), why)
    if size > most:
        refuse(environ, RequestEntityTooLarge())
    environ["CONTENT_LENGTH"] = str(size)
    body.seek(0)


class _Exchange:
    """One call of the app. `run` is for a request's thread, and `finish` for the event loop."""

    def __init__(self, app: WSGIApplication, environ: WSGIEnvironment, send: Send) -> None:
        self._app, self._environ, self._send = app, environ, send
        self._loop = asyncio.get_running_loop()
        self._ended: asyncio.Future[BaseException | None] = self._loop.create_future()
        self._head: Message | None = None
        self._unsent = bytearray()

    def run(self, is_late: bool) -> None:
        if is_late:
            refuse_as_late(self._environ)
        failure = None
        try:
            with self._environ["wsgi.input"]:
                self._call_app()
        except BaseException as error:
            failure = error
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._end, failure)

    async def finish(self) -> None:
        if failure := await self._ended:
            raise failure
        await self._flush(has_more=False)

    def _call_app(self) -> None:
        pieces = self._app(self._environ, self._start_response)
        try:
            for piece in pieces:
                self._write(piece)
        finally:
            if hasattr(pieces, "close"):
                pieces.close()

    def _start_response(
        self, status: str, headers: list[tuple[str, str]], _failure: object = None, /
    ) -> Callable[[bytes], None]:
        encoded = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
        self._head = {"type": "http.response.start", "status": int(status[:3]), "headers": encoded}
        return self._write

    def _write(self, piece: bytes) -> None:
        """Sends only what came before, so that an answer in one piece never holds its thread."""
        if len(self._unsent) >= PART_BYTES:
            if self._ended.cancelled():
                raise _ClientLeft
            sending = asyncio.wait_for(self._flush(has_more=True), CLIENT_SECONDS)
            asyncio.run_coroutine_threadsafe(sending, self._loop).result()
        self._unsent += piece

    def _end(self, failure: BaseException | None) -> None:
        if not self._ended.cancelled():
            self._ended.set_result(failure)

    async def _flush(self, *, has_more: bool) -> None:
        head, part = self._head, bytes(self._unsent)
        self._head, self._unsent = None, bytearray()
        if head:
            await self._send(head)
        await self._send({"type": "http.response.body", "body": part, "more_body": has_more})
