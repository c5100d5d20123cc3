"""Runs the app as a real server in another process, on loopback."""

import http.cookiejar
import itertools
import mmap
import os
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path

import pytest
from sqlalchemy import create_engine, text

from tests.support.requirements import ROOT
from web.config import parse_database_url

GUNICORN = (sys.executable, "-m", "gunicorn", "app:create_app()")
WAITRESS = (sys.executable, "app.py")
_UNIX = pytest.mark.skipif(os.name == "nt", reason="gunicorn needs Unix")
SERVERS = pytest.mark.parametrize(
    "command", [pytest.param(GUNICORN, marks=_UNIX), WAITRESS], ids=["gunicorn", "waitress"]
)


def procfile_command():
    """Return the Procfile's command, set to use this environment's programs."""
    command = (ROOT / "Procfile").read_text("utf-8").removeprefix("web:")
    return "bash", "-c", f"PATH={shlex.quote(str(Path(sys.executable).parent))}:$PATH; {command}"


def is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


_port_offsets = itertools.count(os.getpid() * 101)  # Parallel runs start far apart.


def free_port():
    """Return a port that stays free while its server starts or restarts.

    Each xdist worker has its own ports, below those that the system hands out.
    """
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    first = 20_000 + worker % 12 * 1000
    return next(filter(is_free, (first + next(_port_offsets) % 1000 for _ in range(1000))))


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.02)
    return result


def run_sql(database, statement, **values):
    engine = create_engine(parse_database_url(database))
    try:
        with engine.begin() as connection:
            result = connection.execute(text(statement), values)
            return result.all() if result.returns_rows else None
    finally:
        engine.dispose()


class Server:
    def __init__(self, database, command=WAITRESS, cwd=ROOT, **environment):
        self.database, self.command, self.cwd = database, command, cwd
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {
            **os.environ,
            "DATABASE_URL": database,
            "FAIR_PLAY": "false",  # Tests win at a program's pace.
            "HOST": "127.0.0.1",
            "PORT": str(self.port),
            **environment,
        }

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def launch(self):
        self.output = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            self.command,
            cwd=self.cwd,
            env=self.environment,
            stdout=self.output,
            start_new_session=True,
        )

    def start(self):
        self.launch()
        wait_until(self.is_up)

    def failure(self):
        """Run a server that can't start, and return the lines that it prints."""
        ended = subprocess.run(
            self.command,
            cwd=self.cwd,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert ended.returncode != 0
        return (ended.stdout + ended.stderr).splitlines()

    def is_up(self):
        assert self.process.poll() is None, self.log()
        try:
            return HttpClient(self.url).send("/healthz")[0] == 200
        except OSError:
            return False

    def log(self):
        """Return the output so far, without a seek that would move the server's write position."""
        if not (size := os.fstat(self.output.fileno()).st_size):
            return ""
        with mmap.mmap(self.output.fileno(), size, access=mmap.ACCESS_READ) as output:
            return output.read().decode()

    def kill(self):
        """Kill the server and its workers."""
        if hasattr(os, "killpg"):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait()
        wait_until(lambda: is_free(self.port))  # A worker can be the last to die.

    def stop(self):
        self.process.terminate()
        self.process.wait(40)

    def layout(self, game_url):
        """Return the letter of each cell in the game's stored layout, by (x, y)."""
        game_id = game_url.rpartition("/")[2]
        [(layout, width)] = run_sql(
            self.database, "SELECT layout, width FROM games WHERE id = :id", id=game_id
        )
        return {(cell % width, cell // width): letter for cell, letter in enumerate(layout)}


class HttpClient:
    """Sends requests to a real server as htmx does, and keeps its cookies."""

    def __init__(self, url):
        self.url = url
        cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies)

    def send(self, path, fields=None, headers=None):
        is_body = fields is None or isinstance(fields, bytes)
        data = fields if is_body else urllib.parse.urlencode(fields).encode()
        headers = {"HX-Request": "true", **(headers or {})}
        request = urllib.request.Request(self.url + path, data, headers)
        try:
            answer = self.opener.open(request, timeout=30)
        except urllib.error.HTTPError as refusal:
            answer = refusal
        with answer:
            return answer.status, answer.read().decode(), answer.headers

    def start(self, **fields):
        status, body, headers = self.send("/games", fields)
        assert status == 200, body
        return headers["HX-Push-Url"]
