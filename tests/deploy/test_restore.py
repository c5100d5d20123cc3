"""A backup is uploaded to a real server."""

import sqlite3
from contextlib import closing

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.support.operator import TOKEN
from tests.support.servers import HttpClient, Server, run_sql


@pytest.mark.deploy
def test_only_the_operator_may_send_a_large_backup_and_play_goes_on(tmp_path):
    database, backup = f"sqlite:///{tmp_path / 'live'}", tmp_path / "backup"
    with Server(database, ADMIN_TOKEN=TOKEN) as server:
        visitor = HttpClient(server.url)
        kept = visitor.start(moves="reveal:4,4")
        with closing(sqlite3.connect(tmp_path / "live")) as live:
            live.execute("VACUUM INTO ?", [str(backup)])
        with closing(sqlite3.connect(backup)) as copy:
            copy.execute("CREATE TABLE padding AS SELECT zeroblob(20000000)")
        undone = visitor.start(moves="reveal:4,4")
        with backup.open("rb") as file:
            boundary, body = encode_multipart({"confirm": "on", "file": FileStorage(file, "b")})
        form = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        assert visitor.send("/admin/restore", body, form)[0] == 413
        visitor.send("/admin", {"token": TOKEN})
        assert visitor.send("/admin/prune", body, form)[0] == 413
        assert visitor.send("/admin/restore", body, form)[0] == 200
        assert [visitor.send(game)[0] for game in (kept, undone)] == [200, 404]
        visitor.start(moves="reveal:4,4")
    assert run_sql(database, "SELECT count(*) FROM games") == [(2,)]
    assert run_sql(database, "PRAGMA integrity_check") == [("ok",)]
