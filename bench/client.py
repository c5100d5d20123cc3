"""Provides a player that calls the WSGI app directly, so that only the server's work is timed."""

import secrets
from typing import Any

from flask import Flask
from werkzeug.test import EnvironBuilder, run_wsgi_app

from bench.report import timed

HEADERS = {"HX-Request": "true", "Sec-Fetch-Site": "same-origin", "Accept-Encoding": "gzip, br"}


class WsgiPlayer:
    def __init__(self, app: Flask) -> None:
        self.app = app
        self.headers = {**HEADERS, "Cookie": f"player={secrets.token_hex(32)}"}
        self.game = ""
        self.moves = 0

    def time(self, path: str, method: str = "POST", **fields: Any) -> float:
        """Send a request, and return the milliseconds that it spent inside the WSGI app."""
        environ = EnvironBuilder(
            path, method=method, headers=self.headers.items(), data=fields
        ).get_environ()

        def call() -> None:
            _, status, headers = run_wsgi_app(self.app, environ, buffered=True)
            if not status.startswith("200"):
                raise RuntimeError(f"{path} answered {status}")
            self.game = headers.get("HX-Push-Url", self.game)

        return timed(call)

    def start(self, **fields: Any) -> float:
        self.moves = len(fields.get("moves", "").split())
        return self.time("/games", **fields)

    def play(self, *moves: str) -> float:
        since, self.moves = self.moves, self.moves + len(moves)
        batch = secrets.token_hex(8)
        return self.time(f"{self.game}/moves", moves=" ".join(moves), batch=batch, since=since)
