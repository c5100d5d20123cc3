"""Clients that stall, or send what no browser would."""

import os
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse

import pytest

from tests.needs import ROOT, slow
from tests.servers import GUNICORN, SERVERS, WAITRESS, Server, Visitor, query, until
from tests.web.markup import parse

pytestmark = [slow, pytest.mark.skipif(os.name == "nt", reason="gunicorn and ulimit need Unix")]
POST = b"POST /games HTTP/1.1\r\nHost: x\r\nContent-Type: application/x-www-form-urlencoded\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
STALLS = b"", POST, POST + b"Content-Length: 12\r\n\r\nlevel"


@pytest.fixture(scope="module", params=[GUNICORN, WAITRESS], ids=["gunicorn", "waitress"])
def server(request, tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('database') / 'a'}"
    with Server(database, request.param, WEB_CONCURRENCY="1") as running:
        yield running


def connect(server, sent):
    line = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    line.sendall(sent)
    return line


def ask(server, sent):
    with connect(server, sent) as line, HTTPResponse(line) as answer:
        answer.begin()
        return answer.status, answer.read().decode()


def chunks(*parts):
    return b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in (*parts, b""))


def play_beside_stalled_clients(server):
    with ExitStack() as lines:
        for sent in STALLS * 200:
            lines.enter_context(connect(server, sent))
        visitor = Visitor(server.url)
        game = visitor.start(level="expert", moves="reveal:4,4")
        assert parse(visitor.send(f"{game}/hint", {})[1]).status == ("playing", 1)


def test_others_play_beside_hundreds_of_stalled_clients(server):
    play_beside_stalled_clients(server)
    assert "Traceback" not in server.log()


@SERVERS
def test_they_do_so_with_only_256_open_files(tmp_path, command):
    limited = "bash", "-c", 'ulimit -n 256; exec "$@"', "-", *command
    with Server(f"sqlite:///{tmp_path / 'a'}", limited, WEB_CONCURRENCY="1") as server:
        play_beside_stalled_clients(server)
        assert "open files" not in server.log()


def test_a_chunked_body_is_read_whole(server):
    assert ask(server, CHUNKED + chunks(b"level=", b"expert"))[0] == 303
    status, page = ask(server, CHUNKED + chunks(b"level=", b"nonsense"))
    assert (status, "nonsense" in page) == (400, True)


@pytest.mark.parametrize("size", [70_000, 3_000_000])
def test_an_oversized_chunked_body_is_refused_and_not_played(server, size):
    games = query(server.database, "SELECT count(*) FROM games")
    status, page = ask(server, CHUNKED + chunks(b"moves=reveal:4,4&more=", b"x" * size))
    assert (status, "up to 64 KB" in page) == (413, True)
    assert query(server.database, "SELECT count(*) FROM games") == games


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (CHUNKED + b"zz\r\nlevel=expert\r\n0\r\n\r\n", 400),
        (POST + b"Content-Length: x\r\n\r\n", 400),
        (b"GET / HTTP/1.1\r\nHost: a..b\r\n\r\n", 400),
        (b"GET /%ff%00?%ff=\xff HTTP/1.1\r\nHost: x\r\n\r\n", (400, 404)),
        (b"GET /healthz HTTP/1.0\r\n\r\n", 200),
        (b"GET http://x/h%65althz HTTP/1.1\r\nHost: x\r\n\r\n", 200),
    ],
)
def test_odd_requests_get_their_status(server, sent, status):
    assert ask(server, sent)[0] in (status if isinstance(status, tuple) else [status])


def test_gunicorn_closes_a_connection_that_never_sends_a_request():
    with (
        Server("sqlite://", (*GUNICORN, "--keep-alive", "1"), WEB_CONCURRENCY="1") as server,
        connect(server, b"") as silent,
        connect(server, POST) as halting,
    ):
        assert (silent.recv(1), halting.recv(1)) == (b"", b"")


def test_a_stop_closes_idle_connections_without_waiting_out_its_grace():
    patient = *GUNICORN, "--graceful-timeout", "600"
    with (
        Server("sqlite://", patient, WEB_CONCURRENCY="1") as server,
        connect(server, b""),
        closing(HTTPConnection("127.0.0.1", server.port)) as kept,
    ):
        kept.request("GET", "/healthz")
        kept.getresponse().read()
        server.process.terminate()
        until(lambda: server.process.poll() == 0)


def test_workers_share_kept_alive_connections(tmp_path):
    psutil = pytest.importorskip("psutil")
    # On a busy machine, a worker can wait for a core for longer than the shipped head start.
    patient = "import web.core.http.gunicorn_worker as worker\nworker._HEAD_START_SECONDS = 0.05\n"
    settings = tmp_path / "settings.py"
    settings.write_text((ROOT / "gunicorn.conf.py").read_text("utf-8") + patient, "utf-8")
    command = *GUNICORN, "-c", settings
    with Server(f"sqlite:///{tmp_path / 'a'}", command) as server, ExitStack() as lines:
        until(lambda: server.log().count("Booting worker") == 2)
        workers = psutil.Process(server.process.pid).children()

        def connect():
            line = lines.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            line.sendall(b"GET /robots.txt HTTP/1.1\r\nHost: x\r\n\r\n")
            assert b" 200 " in line.recv(1000)

        def held(worker):
            return sum(each.status == "ESTABLISHED" for each in worker.net_connections())

        workers[0].suspend()
        try:
            for _ in range(40):
                connect()  # A stuck worker holds no one up.
        finally:
            workers[0].resume()
        for _ in range(40):
            connect()
        assert held(workers[0]) >= 28
