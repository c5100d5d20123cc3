"""Whatever the database does, a request gets its answer and other players go on."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace

import pytest
from sqlalchemy import text

from models import db
from tests.pgbouncer import pooled
from tests.web.conftest import running
from tests.web.player import Player, id_of
from web.core.db import postgres_queue, sqlite_queue, wait_limit
from web.core.db.transactions import transaction

psycopg = pytest.importorskip("psycopg")
FLAG = "flag:0,0"


@pytest.fixture
def make_app():
    """Each test here makes the kind of database that it needs."""
    with ExitStack() as apps:
        yield lambda **settings: apps.enter_context(running(**settings))


@pytest.fixture
def app(make_app, tmp_path):
    return make_app(DATABASE_URL=f"sqlite:///{tmp_path / 'games'}")


@contextmanager
def hurried():
    """Only around requests that are to give up: on a slow machine, others might too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(wait_limit, "WAIT_SECONDS", 0.5)
        yield


@pytest.fixture
def threads():
    with ThreadPoolExecutor(12) as threads:
        yield threads


@pytest.fixture
def url(postgres):
    return postgres.new_database()


def hold(connection, *games):
    connection.execute("SELECT FROM games WHERE id = ANY(%s) FOR UPDATE", [[*map(id_of, games)]])


def until_waiting(url, count, requests):
    waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    with psycopg.connect(url, autocommit=True) as connection:
        while connection.execute(waiting).fetchone()[0] < count:
            assert wait(requests, 0.01).not_done


@pytest.mark.parametrize("rows", [1, 4])
def test_held_rows_stop_only_their_own_games(make_app, url, threads, rows, monkeypatch):
    monkeypatch.setattr(wait_limit, "WAIT_SECONDS", 60)
    app = make_app(DATABASE_URL=url)
    ann, bob = Player(app), Player(app)
    held, free = [ann.start() for _ in range(rows)], bob.start()
    with psycopg.connect(url) as holder:
        hold(holder, *held)
        with hurried():
            ann.move(held[0], FLAG, 503, batch="one")
        sent = [
            threads.submit(ann.twin().send, f"{game}/moves", moves=FLAG, batch="one")
            for game in (held * 4)[:4]
        ]
        until_waiting(url, min(rows, 2), sent)
        bob.move(free, FLAG)
        assert sum(not each.done() for each in sent) >= (4 if rows == 1 else 2)
    assert {each.result(30).status_code for each in sent} <= {200, 503}
    assert ann.move(held[0], FLAG, batch="one").status == ("ready", 1)


def test_a_frozen_postgresql_gives_503s_until_it_thaws(make_app, postgres, url, threads):
    ann = Player(make_app(DATABASE_URL=f"{url}?connect_timeout=600"))
    game = ann.start()
    with postgres.frozen(), hurried():
        sent = [threads.submit(ann.twin().move, game, FLAG, 503) for _ in range(2)]
        sent += [threads.submit(ann.twin().get, path, 503) for path in (game, "/healthz") * 3]
        for each in sent:
            each.result(30)
    assert ann.move(game, FLAG).status == ("ready", 1)


def test_an_answer_that_is_ready_outlasts_its_connection(make_app, url):
    app = make_app(DATABASE_URL=url)

    @app.get("/read")
    def read():
        backend = db.session.scalar(text("SELECT pg_backend_pid()"))
        with psycopg.connect(url) as other:
            other.execute("SELECT pg_terminate_backend(%s, 30000)", [backend])
        return "done"

    for _ in range(postgres_queue.CONNECTIONS + 1):
        assert Player(app).get("/read").text == "done"
    assert not db.session.registry.registry
    Player(app).start()


def test_waits_add_up_in_a_request_and_not_in_a_command(make_app, url):
    app = make_app(DATABASE_URL=url)

    @app.get("/slow")
    def slow():
        for _ in range(3):
            db.session.execute(text("SELECT pg_sleep(0.45)"))
        return "done"

    with hurried():
        Player(app).get("/slow", 503)
        with app.app_context(), transaction():
            assert slow() == "done"


def test_short_steps_are_work_and_long_ones_use_up_the_time(app, monkeypatch):
    moments = iter([0, 0.125, 0, 2, 0, 2])
    monkeypatch.setattr(wait_limit, "time", SimpleNamespace(monotonic=lambda: next(moments)))
    left = []
    with app.app_context():
        wait_limit.begin()
        for _ in range(3):
            with wait_limit.Wait():
                pass
            left.append(wait_limit.seconds_left())
    assert left == [3, 1, wait_limit.BRIEF_SECONDS]


def test_a_write_sets_limits_that_end_with_it(make_app, url):
    app = make_app(DATABASE_URL=url)
    names = "statement_timeout", "lock_timeout", "idle_in_transaction_session_timeout"

    def limits():
        return [db.session.scalar(text(f"SHOW {name}")) != "0" for name in names]

    with app.test_request_context():
        wait_limit.begin()
        with transaction():
            assert limits() == [True] * 3
        with transaction():  # Several rows at once go through psycopg's pipeline.
            db.session.execute(text("INSERT INTO players VALUES (:id)"), [{"id": "a"}, {"id": "b"}])
            assert limits() == [True] * 3
    with app.app_context():
        assert limits() == [False] * 3
        assert db.session.connection().connection.prepare_threshold is not None
    assert not postgres_queue._lines


@pytest.mark.parametrize(
    "failure", ["deadlock_detected", "serialization_failure", "read_only_sql_transaction"]
)
def test_a_transaction_that_postgresql_gives_up_is_a_503(make_app, url, failure):
    ann = Player(make_app(DATABASE_URL=url))
    game = ann.start()
    with psycopg.connect(url) as connection:
        connection.execute(
            f"CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE {failure}; END' "
            "LANGUAGE plpgsql; "
            "CREATE TRIGGER fail BEFORE UPDATE ON games EXECUTE FUNCTION fail(); "
            "CREATE TRIGGER fail BEFORE UPDATE ON players EXECUTE FUNCTION fail()"
        )
    ann.move(game, FLAG, 503)
    ann.post("/player", 503, name="Ann")
    ann.get("/healthz", 503)
    assert ann.get(game).status == ("ready", 0)


def test_play_goes_through_pgbouncer(postgres):
    with (
        pooled(postgres) as url,
        running(DATABASE_URL=url) as one,
        running(DATABASE_URL=url) as other,
    ):
        players = Player(one), Player(other)
        games = [player.start() for player in players]
        for move in [FLAG, "unmark:0,0"] * 5:  # In turn, so both would prepare under one name.
            for player, game in zip(players, games, strict=True):
                player.move(game, move)
        for player in players:
            player.win(name="Ann")
        assert len(player.scores()) == 2


@pytest.mark.parametrize("lock", ["flock", "write lock"])
def test_a_held_sqlite_lock_refuses_writes_and_lets_reads_by(make_app, tmp_path, threads, lock):
    fcntl = pytest.importorskip("fcntl")
    app = make_app(DATABASE_URL=f"sqlite:///{tmp_path / 'a'}")
    ann = Player(app)
    game = ann.start()

    def command():
        with app.app_context(), transaction():
            return "done"

    with (
        hurried(),
        closing(sqlite3.connect(tmp_path / "a")) as other,
        (tmp_path / "a-wal").open("ab") as log,
    ):
        if lock == "flock":
            fcntl.flock(log, fcntl.LOCK_EX)
        else:
            other.execute("BEGIN IMMEDIATE")
        for each in [threads.submit(ann.twin().move, game, FLAG, 503) for _ in range(3)]:
            each.result(30)
        patient = threads.submit(command)
        ann.get(game)
        for _ in range(2):
            ann.get("/healthz", 503)
    assert patient.result(30) == "done"
    assert ann.move(game, FLAG).status == ("ready", 1)


def test_a_read_only_sqlite_gives_503s_until_it_is_writable(make_app, tmp_path):
    app = make_app(DATABASE_URL=f"sqlite:///{tmp_path / 'a'}")
    ann = Player(app)
    game = ann.start()

    def set_write_version(version):
        """SQLite only reads a file of a later version. Permissions would not stop root."""
        with (tmp_path / "a").open("r+b") as file:
            file.seek(18)
            file.write(bytes([version]))

    with app.app_context():
        db.engine.dispose()
    set_write_version(3)
    ann.get(game)
    ann.move(game, FLAG, 503)
    ann.get("/healthz", 503)
    set_write_version(2)
    ann.get("/healthz")
    assert ann.move(game, FLAG).status == ("ready", 1)


@pytest.mark.parametrize("step", [(sqlite_queue.Path, "open"), (sqlite_queue, "_sync")])
def test_a_log_that_cannot_be_written_gives_503s(ann, monkeypatch, step):
    def refuse(*_, **__):
        raise PermissionError("Permission denied")

    game = ann.start()
    monkeypatch.setattr(*step, refuse)
    ann.move(game, FLAG, 503)
    ann.get("/healthz", 503)
