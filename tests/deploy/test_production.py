import multiprocessing
import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import pytest
from sqlalchemy import create_engine

from app import create_app
from tests.support.markup import parse
from tests.support.servers import (
    GUNICORN,
    SERVERS,
    HttpClient,
    Server,
    procfile_command,
    run_sql,
    wait_until,
)
from web.config import parse_database_url
from web.database import migrate

pytestmark = [pytest.mark.deploy, pytest.mark.skipif(os.name == "nt", reason="gunicorn needs Unix")]


def test_the_procfiles_command_serves_behind_a_proxy(tmp_path):
    with Server(f"sqlite:///{tmp_path / 'a'}", procfile_command()) as server:
        proxied = {"X-Forwarded-Proto": "https", "Origin": server.url.replace("http", "https")}
        status, _, headers = HttpClient(server.url).send("/games", {}, proxied)
        assert (status, "Secure" in headers["Set-Cookie"]) == (200, True)


def test_one_game_through_two_instances_in_turn(new_database):
    database = new_database()
    with Server(database) as one, Server(database, GUNICORN) as other:
        visitor = HttpClient(one.url)
        game = visitor.start(moves="reveal:4,4")
        safe = [cell for cell, letter in one.layout(game).items() if letter == "."]
        for turn, (x, y) in enumerate(safe):
            visitor.url = (one, other)[turn % 2].url
            answer = visitor.send(f"{game}/moves", {"moves": f"reveal:{x},{y}"})[1]
        assert parse(answer).status[0] == "won"
        assert len(parse(visitor.send("/scores")[1]).all("tr", "data-ms")) == 1


def start_app_and_play(database, barrier):
    barrier.wait(60)
    app = create_app({"DATABASE_URL": database})
    assert app.test_client().post("/games", data={"moves": "reveal:4,4"}).status_code == 303


@pytest.mark.parametrize("revision", [None, "0001"], ids=["empty", "old"])
def test_four_instances_start_together(new_database, revision):
    database = new_database()
    if revision:
        engine = create_engine(parse_database_url(database))
        migrate.upgrade(engine, revision)
        engine.dispose()
    # The processes are forked from one that has imported the app, so they begin at one moment.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    arguments = database, context.Barrier(4)
    instances = [context.Process(target=start_app_and_play, args=arguments) for _ in range(4)]
    for instance in instances:
        instance.start()
    for instance in instances:
        instance.join(60)
    assert [instance.exitcode for instance in instances] == [0] * 4
    assert run_sql(database, "SELECT count(*) FROM games") == [(4,)]


def test_a_kill_in_mid_play_loses_no_answered_move_or_score(tmp_path):
    database = f"sqlite:///{tmp_path / 'new folder' / 'games.sqlite3'}"
    with Server(database, RATELIMIT_ENABLED="false") as server:
        assert server.url in server.log()
        winner = HttpClient(server.url)
        won = winner.start(moves="reveal:4,4")
        safe = (cell for cell, letter in server.layout(won).items() if letter == ".")
        winner.send(f"{won}/moves", {"moves": " ".join(f"reveal:{x},{y}" for x, y in safe)})
        visitors = [HttpClient(server.url) for _ in range(4)]
        games = [visitor.start(level="expert") for visitor in visitors]
        answered = [0] * 4

        def play(player):
            with suppress(OSError, HTTPException):
                for _ in range(5000):
                    answer = visitors[player].send(f"{games[player]}/moves", {"moves": "flag:0,0"})
                    answered[player] = parse(answer[1]).status[1]

        with ThreadPoolExecutor(4) as threads:
            playing = threads.map(play, range(4))
            wait_until(lambda: min(answered) > 20)
            server.kill()
            list(playing)
        server.start()
        for visitor, game, moves in zip(visitors, games, answered, strict=True):
            assert parse(visitor.send(game)[1]).status[1] in (moves, moves + 1)
        assert len(parse(winner.send("/scores")[1]).all("tr", "data-ms")) == 1


def test_play_goes_on_after_postgresql_restarts(postgres):
    with Server(postgres.new_database()) as server:
        visitor = HttpClient(server.url)
        game, move = visitor.start(), {"moves": "flag:0,0", "batch": "one"}
        postgres.stop()
        try:
            status, body, headers = visitor.send(f"{game}/moves", move)
            assert (status, headers["Retry-After"]) == (503, "1")
            assert "database is not answering" in body
            assert [visitor.send(path)[0] for path in ("/healthz", "/", "/scores")] == [503] * 3
        finally:
            postgres.start()
        assert parse(visitor.send(f"{game}/moves", move)[1]).status == ("ready", 1)
        postgres.stop()
        postgres.start()
        assert visitor.send(game)[0] == 200  # A restart between requests goes unnoticed.


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGINT"])
def test_a_signal_lets_a_running_request_finish(postgres, stop):
    import psycopg

    database = postgres.new_database()
    waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    with Server(database) as server, ThreadPoolExecutor() as threads:
        visitor = HttpClient(server.url)
        game = visitor.start()
        with psycopg.connect(database) as holder:
            holder.execute("SELECT FROM games FOR UPDATE")
            sent = threads.submit(visitor.send, f"{game}/moves", {"moves": "flag:0,0"})
            wait_until(lambda: run_sql(database, waiting))
            server.process.send_signal(getattr(signal, stop))
        assert parse(sent.result()[1]).status == ("ready", 1)
        assert server.process.wait(30) == 0


@SERVERS
def test_script_name_serves_the_site_under_a_path(tmp_path, command):
    server = Server(f"sqlite:///{tmp_path / 'a'}", command, SCRIPT_NAME="/mines")
    server.url += "/mines"
    with server:
        visitor = HttpClient(server.url)
        game = visitor.start(moves="reveal:4,4")
        page = visitor.send(game.removeprefix("/mines"), headers={"HX-Request": "false"})[1]
    paths = re.findall(r'(?:href|src|action|hx-get|hx-post)="(/[^"]*)"', page)
    assert len(paths) > 20
    assert [path for path in (game, *paths) if not path.startswith("/mines/")] == []
