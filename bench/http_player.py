"""Provides a player on a raw HTTP connection, so cheap that hundreds can run beside the server."""

import asyncio
import re
import secrets
from typing import Any, NamedTuple
from urllib.parse import urlencode

import brotli

from tests.support.servers import Server, procfile_command


class Response(NamedTuple):
    status: int
    head: str
    body: bytes

    @property
    def text(self) -> str:
        is_packed = "Content-Encoding: br" in self.head
        return str(brotli.decompress(self.body) if is_packed else self.body, "utf-8")


def production_server(database: str) -> Any:
    """Return a server that runs the Procfile's command, with the rate limits on."""
    return Server(database, procfile_command())


class HttpPlayer:
    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, address: str = ""
    ) -> None:
        address = address or f"2001:db8:{secrets.token_hex(2)}::1"
        self.reader, self.writer = reader, writer
        self.head = (
            f"Host: localhost\r\nHX-Request: true\r\nCookie: player={secrets.token_hex(32)}\r\n"
            f"X-Forwarded-For: {address}\r\nAccept-Encoding: br\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
        )
        self.game = ""
        self.moves = 0

    @classmethod
    async def open(cls, port: int, address: str = "") -> "HttpPlayer":
        return cls(*await asyncio.open_connection("127.0.0.1", port), address)

    async def post(self, path: str, **fields: object) -> Response:
        body = urlencode(fields)
        return await self._ask(
            f"POST {path} HTTP/1.1\r\n{self.head}Content-Length: {len(body)}\r\n\r\n{body}"
        )

    async def get(self, path: str, *, is_page: bool = False) -> Response:
        head = self.head.replace("HX-Request: true\r\n", "") if is_page else self.head
        return await self._ask(f"GET {path} HTTP/1.1\r\n{head}\r\n")

    async def _ask(self, request: str) -> Response:
        self.writer.write(request.encode())
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        status = int(head.split()[1])
        [length] = ["0"] if status == 204 else re.findall(r"Content-Length: (\d+)", head)
        response = Response(status, head, await self.reader.readexactly(int(length)))
        if "Connection: close" in head:  # waitress closes the connection after a 204.
            host, port = self.writer.get_extra_info("peername")
            self.writer.close()
            self.reader, self.writer = await asyncio.open_connection(host, port)
        return response

    async def start(self, **fields: object) -> Response:
        answer = await self.post("/games", **fields)
        self.game, self.moves = "".join(re.findall(r"(?i)HX-Push-Url: (\S+)", answer.head)), 0
        return answer

    async def play(self, move: str) -> Response:
        self.moves += 1
        fields = {"moves": move, "batch": secrets.token_hex(8), "since": self.moves - 1}
        return await self.post(f"{self.game}/moves", **fields)
