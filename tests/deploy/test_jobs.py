"""A server deletes what /privacy promises by itself."""

import pytest

from tests.support.apps import running_app
from tests.support.clock import Clock
from tests.support.races import HostedRace
from tests.support.servers import SERVERS, Server, run_sql, wait_until
from web import clock


@SERVERS
@pytest.mark.deploy
def test_an_old_race_goes_with_no_request_at_all(command, create_database, monkeypatch):
    database, long_ago = create_database("sqlite"), Clock()
    long_ago.set("2020-01-01 12:00")
    with monkeypatch.context() as patch, running_app(DATABASE_URL=database) as app:
        patch.setattr(clock, "time", long_ago)
        HostedRace(app, "Forgettable")
    assert run_sql(database, "SELECT name FROM race_members") == [("Forgettable",)]
    server = Server(database, command)
    server.launch()
    try:
        wait_until(lambda: not run_sql(database, "SELECT name FROM race_members"))
    finally:
        server.stop()
