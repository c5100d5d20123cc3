"""A server deletes what /privacy promises by itself."""

import pytest

from tests.support.apps import running
from tests.support.clock import Clock
from tests.support.racing import Racing
from tests.support.servers import SERVERS, Server, query, until
from web import clock


@SERVERS
@pytest.mark.deploy
def test_an_old_race_goes_with_no_request_at_all(command, create_database, monkeypatch):
    database, long_ago = create_database("sqlite"), Clock()
    long_ago.set("2020-01-01 12:00")
    with monkeypatch.context() as patch, running(DATABASE_URL=database) as app:
        patch.setattr(clock, "time", long_ago)
        Racing(app, "Forgettable")
    assert query(database, "SELECT name FROM race_members") == [("Forgettable",)]
    server = Server(database, command)
    server.launch()
    try:
        until(lambda: not query(database, "SELECT name FROM race_members"))
    finally:
        server.stop()
