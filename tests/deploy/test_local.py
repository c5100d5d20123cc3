import socket
import subprocess

import pytest

from tests.servers import Server, Visitor
from tests.web.markup import parse


@pytest.fixture
def database(tmp_path):
    return f"sqlite:///{tmp_path / 'new folder' / 'games.sqlite3'}"


def failure(server):
    """What a server that can't start says."""
    ended = subprocess.run(
        server.command,
        cwd=server.cwd,
        env=server.environment,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert ended.returncode != 0
    return (ended.stdout + ended.stderr).splitlines()


def test_answered_moves_survive_a_kill(database):
    with Server(database) as server:
        assert server.url in server.log()
        visitor = Visitor(server.url)
        game = visitor.start(level="expert")
        for x in range(20):
            visitor.send(f"{game}/moves", {"moves": f"flag:{x},0"})
        server.kill()
        server.start()
        assert parse(visitor.send(game)[1]).status == ("ready", 20)


def test_a_port_in_use_gets_a_plain_message(database):
    server = Server(database)
    with socket.create_server(("127.0.0.1", server.port)):
        [line] = failure(server)
    assert f"Port {server.port} is already in use" in line


@pytest.mark.parametrize("setting", [{"PORT": "http"}, {"PORT": "70000"}, {"DATABASE_URL": "x"}])
def test_a_bad_setting_is_named(database, setting):
    [line] = failure(Server(database, **setting))
    assert line.startswith(f"{next(iter(setting))} must")
