"""A server that can't start says why in one line, and harms nothing."""

import os
import socket
from pathlib import Path

import pytest

from app import create_app
from tests.support.servers import SERVERS, Server, free_port, run_sql
from web import config


def get_startup_error(**settings):
    """Return the one line that the app ends with when it is given these settings."""
    with pytest.raises(config.StartupError) as error:
        create_app({"DATABASE_URL": "sqlite://", **settings})
    [line] = str(error.value).splitlines()
    return line


@pytest.mark.deploy
def test_a_port_in_use_gets_a_plain_message(tmp_path):
    server = Server(f"sqlite:///{tmp_path / 'a'}")
    with socket.create_server(("127.0.0.1", server.port)):
        [line] = server.failure()
    assert f"Port {server.port} is already in use" in line


@pytest.mark.deploy
@SERVERS
def test_a_database_out_of_reach_gets_one_line_without_its_password(command):
    [line] = Server(f"postgres://me:secret@127.0.0.1:{free_port()}/mines", command).failure()
    assert line.startswith("Can't use the database")
    assert "secret" not in line


@pytest.mark.parametrize("password", ["top@secret", "top@secret/x", "top@secret:1?x", "secret/#?"])
def test_no_part_of_a_password_is_printed(password, capfd, caplog):
    line = get_startup_error(DATABASE_URL=f"postgres://me:{password}@127.0.0.1:{free_port()}/mines")
    assert "secret" not in "".join([line, *capfd.readouterr(), caplog.text])
    assert ("%40" in line) == ("@" in password)


@pytest.mark.parametrize("port", ["http", "70000"])
def test_a_bad_port_is_named(monkeypatch, port):
    monkeypatch.setenv("PORT", port)
    with pytest.raises(config.StartupError, match=r"^PORT must"):
        config.port()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "x"),
        ("TRUSTED_PROXIES", "yes"),
        ("RATELIMIT_ENABLED", "maybe"),
        ("RATELIMIT_STORAGE_URI", "nowhere"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    assert get_startup_error(**{name: value}).startswith(f"{name} must")


@pytest.mark.skipif(os.name == "nt", reason="The paths are Unix's")
@pytest.mark.parametrize("file", ["/no-volume.sqlite3", "/dev/shm/in-memory.sqlite3"])
@pytest.mark.parametrize(
    "place", ["DYNO", "RENDER", "FLY_APP_NAME", "RAILWAY_ENVIRONMENT_NAME", "MINESWEEPER_IMAGE"]
)
def test_a_database_that_will_be_wiped_is_refused(monkeypatch, place, file):
    monkeypatch.setenv(place, "true")
    assert "ALLOW_TEMPORARY_DATABASE=true" in get_startup_error(DATABASE_URL=f"sqlite:///{file}")
    assert not Path(file).exists()


def test_a_database_from_a_newer_version_is_left_alone(new_database):
    database = new_database()
    run_sql(database, "CREATE TABLE alembic_version (version_num VARCHAR(32))")
    run_sql(database, "INSERT INTO alembic_version VALUES ('9999')")
    file = Path(database.removeprefix("sqlite:///"))
    before = file.is_file() and file.read_bytes()
    assert "newer version" in get_startup_error(DATABASE_URL=database)
    assert run_sql(database, "SELECT * FROM alembic_version") == [("9999",)]
    assert before == (file.is_file() and file.read_bytes())
