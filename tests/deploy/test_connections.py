"""Clients that stall, or send what no browser would."""

import os
import socket
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest

from tests.support.markup import parse
from tests.support.servers import WAITRESS, HttpClient, Server, run_sql

pytestmark = [pytest.mark.deploy, pytest.mark.skipif(os.name == "nt", reason="ulimit needs Unix")]
POST = b"POST /games HTTP/1.1\r\nHost: x\r\nContent-Type: application/x-www-form-urlencoded\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
STALLS = b"", POST, POST + b"Content-Length: 12\r\n\r\nlevel"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('database') / 'a'}") as running:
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
        visitor = HttpClient(server.url)
        game = visitor.start(level="expert", moves="reveal:4,4")
        assert parse(visitor.send(f"{game}/hint", {})[1]).status == ("playing", 1)


def test_others_play_beside_hundreds_of_stalled_clients(server):
    play_beside_stalled_clients(server)
    assert "Traceback" not in server.log()


def test_they_do_so_where_a_program_begins_with_256_open_files(tmp_path):
    limited = "bash", "-c", 'ulimit -S -n 256; exec "$@"', "-", *WAITRESS
    with Server(f"sqlite:///{tmp_path / 'a'}", limited) as server:
        play_beside_stalled_clients(server)
        assert "open files" not in server.log()


def test_a_chunked_body_is_read_whole(server):
    assert ask(server, CHUNKED + chunks(b"level=", b"expert"))[0] == 303
    status, page = ask(server, CHUNKED + chunks(b"level=", b"nonsense"))
    assert (status, "nonsense" in page) == (400, True)


@pytest.mark.parametrize("size", [70_000, 3_000_000])
def test_an_oversized_chunked_body_is_refused_and_not_played(server, size):
    games = run_sql(server.database, "SELECT count(*) FROM games")
    status, page = ask(server, CHUNKED + chunks(b"moves=reveal:4,4&more=", b"x" * size))
    assert (status, "up to 64 KB" in page) == (413, True)
    assert run_sql(server.database, "SELECT count(*) FROM games") == games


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
