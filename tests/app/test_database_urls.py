from contextlib import nullcontext

import pytest

from app import create_app
from models import db
from tests.support.apps import running_app
from tests.support.player import Player
from tests.support.servers import free_port
from web.config import StartupError
from web.database import startup_checks


def refusal(url):
    with pytest.raises(StartupError) as raised:
        create_app({"DATABASE_URL": url})
    assert "\n" not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize(
    "option",
    [
        *("timeout=x", "timeout=-1", "timeout=nan", "timeout=inf", "timeout=1&timeout=2"),
        *("uri=x", "detect_types=x", f"cached_statements={10**30}"),
    ],
)
def test_a_bad_sqlite_option_is_named(tmp_path, option):
    assert option.partition("=")[0] in refusal(f"sqlite:///{tmp_path / 'a'}?{option}")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("url", ["sqlite://folder/file", "sqlite:///a\0b"])
def test_a_misshapen_url_gets_an_example(url):
    assert "must look like" in refusal(url)


@pytest.mark.parametrize("name", ["timeout", "connect_timeout", "port", "sslmode"])
def test_a_bad_postgresql_option_is_named(postgres, name):
    assert name in refusal(f"{postgres.new_database()}?{name}=x")


def test_time_outs_in_the_url_are_used(postgres, tmp_path):
    url = f"{postgres.new_database()}?connect_timeout=17"
    with running_app(DATABASE_URL=url) as app, app.app_context():
        driver = db.session.connection().connection.driver_connection
        assert driver.info.get_parameters()["connect_timeout"] == "17"
    with (
        running_app(DATABASE_URL=f"sqlite:///{tmp_path / 'a'}?timeout=1.5") as app,
        app.app_context(),
    ):
        assert db.session.connection().exec_driver_sql("PRAGMA busy_timeout").scalar() == 1500


def test_a_url_may_list_several_hosts(postgres, clock):
    url = postgres.new_database().replace("@", f"@127.0.0.1:{free_port()},")
    with running_app(DATABASE_URL=url) as app:
        assert Player(app).win()


def test_a_database_in_sql_ascii_holds_any_name(postgres, clock):
    with running_app(DATABASE_URL=postgres.new_database("SQL_ASCII")) as app:
        player = Player(app)
        player.win(name="Åse 李 🙂")
        assert player.scores() == [("Åse 李 🙂", 10)]


def test_a_database_in_latin1_is_refused(postgres):
    assert "encoding is LATIN1" in refusal(postgres.new_database("LATIN1"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "kind", "is_refused"),
    [
        ({"RENDER": "true"}, "ext4", False),
        ({"MINESWEEPER_IMAGE": "true"}, "ext4", False),
        ({"MINESWEEPER_IMAGE": "true"}, "tmpfs", True),
        ({"DYNO": "web.1"}, "ext4", True),
        ({"DYNO": "web.1", "ALLOW_TEMPORARY_DATABASE": "true"}, "tmpfs", False),
        ({}, "tmpfs", False),
    ],
)
def test_a_platform_needs_a_volume(tmp_path, monkeypatch, settings, kind, is_refused):
    mounts = tmp_path / "mounts"
    mounts.write_text(f"overlay / overlay rw 0 0\ndisk {tmp_path} {kind} rw 0 0\n", "utf-8")
    monkeypatch.setattr(startup_checks, "_MOUNTS", mounts)
    with (
        pytest.raises(StartupError, match="would wipe") if is_refused else nullcontext(),
        running_app(DATABASE_URL=f"sqlite:///{tmp_path}/folder/db", **settings) as app,
    ):
        Player(app).get("/healthz")
