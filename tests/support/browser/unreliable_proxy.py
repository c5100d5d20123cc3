"""A proxy between the browser and the app that delays, reorders, repeats and drops requests."""

import http.client
import threading
import time
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random

FATES = {"pass": 8, "delay": 4, "late answer": 4, "repeat": 3, "drop": 2, "drop answer": 2}
"""These are the things that can happen to a request, each with its weight in the draw."""


class Proxy(ThreadingHTTPServer):
    def __init__(self, server, seed):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.app, self.random, self.fates = server, Random(seed), Counter()
        self._deck, self._drawing = self.random.sample(list(FATES), len(FATES)), threading.Lock()
        self.url, self.database = f"http://127.0.0.1:{self.server_port}", server.database

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def draw(self):
        """Return a request's fate and delay. The first six requests meet one fate each."""
        with self._drawing:
            self._deck = self._deck or self.random.choices(list(FATES), list(FATES.values()))
            fate = self._deck.pop()
            self.fates[fate] += 1
            return fate, self.random.uniform(0.02, 0.45)

    def handle_error(self, *_):
        """Print nothing, since the browser hangs up on requests that it no longer needs."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        # Only the scripts' requests are disturbed. Pages and files always get through.
        fate, seconds = self.server.draw() if self.headers.get("HX-Request") else ("pass", 0)
        if fate == "drop":
            return
        if fate == "repeat":
            threading.Timer(seconds, self._repeat, [body]).start()
        time.sleep(seconds if fate == "delay" else 0)
        answer, text = self._forward(body)
        time.sleep(seconds if fate == "late answer" else 0)
        if fate != "drop answer":
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                self.send_header(name, value)
            self.send_header("Connection", "close")
            self.end_headers()
            self.wfile.write(text)

    do_POST = do_GET

    def _forward(self, body):
        connection = http.client.HTTPConnection("127.0.0.1", self.server.app.port, timeout=30)
        try:
            connection.request(self.command, self.path, body or None, dict(self.headers))
            answer = connection.getresponse()
            return answer, answer.read()
        finally:
            connection.close()

    def _repeat(self, body):
        with suppress(OSError):
            self._forward(body)
