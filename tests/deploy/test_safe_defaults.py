"""With default settings, a real server loses no data and shows it to no one else."""

import os
import shutil
import signal
import sqlite3
import stat
from contextlib import closing

import pytest

from tests.support.apps import running_app
from tests.support.servers import GUNICORN, WAITRESS, HttpClient, Server, procfile_command, run_sql

pytestmark = [pytest.mark.deploy, pytest.mark.skipif(os.name == "nt", reason="These need Unix")]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "data" / "games.sqlite3"


def read_folder(file):
    """Return the bytes of all the files in this file's folder."""
    return b"".join(each.read_bytes() for each in file.parent.iterdir())


@pytest.mark.parametrize(
    ("command", "stop"),
    [
        (procfile_command(), "SIGTERM"),
        (GUNICORN, "SIGTERM"),
        (WAITRESS, "SIGINT"),
        (WAITRESS, "SIGHUP"),
    ],
    ids=["procfile", "gunicorn", "interrupt", "hangup"],
)
def test_after_a_stop_the_one_file_holds_everything(file, tmp_path, command, stop):
    # While another program has the file open, closing our connections would not be enough.
    with Server(f"sqlite:///{file}", command) as server, closing(sqlite3.connect(file)) as other:
        other.execute("SELECT * FROM games").fetchall()
        for _ in range(10):
            HttpClient(server.url).start(moves="reveal:4,4")
        server.process.send_signal(getattr(signal, stop))
        assert server.process.wait(40) == 0
        copy = shutil.copy(file, tmp_path / "copy")
    assert run_sql(f"sqlite:///{copy}", "SELECT count(*) FROM games") == [(10,)]


def test_a_full_disk_fails_the_health_check_until_there_is_room(file):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit the files of a running process")
    with Server(f"sqlite:///{file}", RATELIMIT_ENABLED="false") as server:
        visitor, unlimited = HttpClient(server.url), resource.RLIM_INFINITY
        game = visitor.start(level="expert")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (500_000, unlimited))
        moves = (visitor.send(f"{game}/moves", {"moves": "flag:0,0"})[0] for _ in range(1000))
        assert next(status for status in moves if status != 200) == 503
        assert visitor.send("/healthz")[0] == 503
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        assert visitor.send("/healthz")[0] == 200


def test_a_deleted_name_is_in_none_of_the_files(file):
    with Server(f"sqlite:///{file}") as server:
        visitor = HttpClient(server.url)
        game = visitor.start(moves="reveal:4,4")
        safe = (cell for cell, letter in server.layout(game).items() if letter == ".")
        visitor.send(f"{game}/moves", {"moves": " ".join(f"reveal:{x},{y}" for x, y in safe)})
        visitor.send("/player", {"name": "Xylophone"})
        assert b"Xylophone" in read_folder(file)
        visitor.send("/player/delete", {"confirm": "on"})
        assert b"xylophone" not in read_folder(file).lower()


@pytest.mark.parametrize("is_new", [True, False])
def test_only_its_owner_can_read_the_database(file, is_new):
    if not is_new:
        file.parent.mkdir()
        file.touch()
        file.chmod(0o644)
    with running_app(DATABASE_URL=f"sqlite:///{file}") as app:
        assert app.test_client().post("/games").status_code == 303
        modes = [stat.S_IMODE(os.stat(f"{file}{end}").st_mode) for end in ("", "-wal", "-shm")]  # noqa: PTH116
    assert modes == [0o600] * 3
