import socket

import pytest

from tests.support.markup import parse
from tests.support.servers import Server, Visitor


@pytest.fixture
def database(tmp_path):
    return f"sqlite:///{tmp_path / 'new folder' / 'games.sqlite3'}"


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
        [line] = server.failure()
    assert f"Port {server.port} is already in use" in line


@pytest.mark.parametrize(
    "setting",
    [
        {"PORT": "http"},
        {"PORT": "70000"},
        {"DATABASE_URL": "x"},
        {"TRUSTED_PROXIES": "yes"},
        {"RATELIMIT_ENABLED": "maybe"},
        {"RATELIMIT_STORAGE_URI": "nowhere"},
    ],
)
def test_a_bad_setting_is_named(database, setting):
    [line] = Server(database, **setting).failure()
    assert line.startswith(f"{next(iter(setting))} must")
