"""Whatever the database does, a request gets its answer and other players go on."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from unittest.mock import Mock

import pytest
from sqlalchemy import text

from app import create_app
from models import db
from tests.support.apps import create_sqlite, running_app
from tests.support.pgbouncer import running_pgbouncer
from tests.support.player import Player, get_game_id
from tests.support.races import HostedRace
from web.database import transactions
from web.database.transactions import transaction

psycopg = pytest.importorskip("psycopg")
FLAG = "flag:0,0"


@pytest.fixture
def make_app(clock):
    """Each test here makes the kind of database that it needs."""
    with ExitStack() as apps:
        yield lambda url, seconds=1: apps.enter_context(
            running_app(DATABASE_URL=url, DATABASE_WAIT_SECONDS=seconds)
        )


@pytest.fixture
def threads():
    with ThreadPoolExecutor(4) as threads:
        yield threads


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
def file(tmp_path):
    create_sqlite(file := tmp_path / "games.sqlite3")
    return file


def until_waiting(url, request):
    waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    with psycopg.connect(url, autocommit=True) as connection:
        while not connection.execute(waiting).fetchone()[0]:
            assert wait([request], 0.01).not_done


def test_a_held_row_stops_only_its_own_game(make_app, url, threads):
    app = make_app(url, seconds=60)
    ann, bob = Player(app), Player(app)
    held, free = ann.start(), bob.start()
    with psycopg.connect(url) as holder:
        holder.execute("SELECT FROM games WHERE id = %s FOR UPDATE", [get_game_id(held)])
        sent = threads.submit(ann.new_tab().move, held, FLAG)
        until_waiting(url, sent)
        bob.move(free, FLAG)
        assert not sent.done()
    assert sent.result(30).status == ("ready", 1)


def test_a_held_postgresql_lock_gives_503s(make_app, url):
    ann = Player(make_app(url))
    game = ann.start()
    with psycopg.connect(url) as holder:
        holder.execute("LOCK TABLE games")
        ann.move(game, FLAG, 503)
        ann.get(game, 503)
    assert ann.move(game, FLAG).status == ("ready", 1)


@pytest.mark.parametrize(
    "failure", ["deadlock_detected", "serialization_failure", "read_only_sql_transaction"]
)
def test_a_transaction_that_postgresql_gives_up_is_a_503(make_app, url, failure):
    ann = Player(make_app(url))
    game = ann.start()
    with psycopg.connect(url) as connection:
        connection.execute(
            f"CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE {failure}; END' "
            "LANGUAGE plpgsql; "
            "CREATE TRIGGER fail BEFORE UPDATE ON games EXECUTE FUNCTION fail(); "
            "CREATE TRIGGER fail BEFORE INSERT ON daily_boards EXECUTE FUNCTION fail()"
        )
    ann.move(game, FLAG, 503)
    ann.get("/healthz", 503)
    assert ann.get(game).status == ("ready", 0)


def test_play_goes_through_pgbouncer(make_app, postgres):
    with running_pgbouncer(postgres) as url:
        players = Player(make_app(url, seconds=30)), Player(make_app(url, seconds=30))
        games = [player.start() for player in players]
        for move in [FLAG, "unmark:0,0"] * 5:  # In turn, so both would prepare under one name.
            for player, game in zip(players, games, strict=True):
                player.move(game, move)
        for player in players:
            player.win(name="Ann")
        assert len(player.scores()) == 2


@pytest.mark.slow
def test_a_held_sqlite_lock_refuses_writes_and_lets_reads_by(make_app, file, threads):
    ann = Player(make_app(f"sqlite:///{file}"))
    game = ann.start()
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        for each in [threads.submit(ann.new_tab().move, game, FLAG, 503) for _ in range(3)]:
            each.result(30)
        ann.get(game)
        ann.get("/healthz", 503)
    assert ann.move(game, FLAG).status == ("ready", 1)


@pytest.mark.parametrize(("commits", "status"), [(3, 200), (0, 503)])
def test_a_sqlite_write_waits_while_the_queue_moves(make_app, file, monkeypatch, commits, status):
    ann = Player(make_app(f"sqlite:///{file}"))
    game = ann.start()
    ahead = iter(range(commits))

    def acquire(timeout):
        """Time out once for each write that is ahead, and let that write commit meanwhile."""
        if next(ahead, None) is None:
            return commits > 0
        transactions._sqlite_commits += 1
        return False

    monkeypatch.setattr(transactions, "_sqlite_writer", Mock(acquire=acquire))
    ann.move(game, FLAG, status)


def test_members_ask_for_their_boards_without_waiting_for_each_other(make_app, url):
    race = HostedRace(make_app(url), "Ann")
    race.start()
    with psycopg.connect(url) as other_member:
        other_member.execute("SELECT FROM races FOR SHARE")
        assert race.members[0].submit(f"{race.url}/play").startswith("/games/")


def test_a_sqlite_transaction_is_alone_from_its_start_and_syncs_its_commit(file):
    app = create_app({"DATABASE_URL": f"sqlite:///{file}", "RATELIMIT_ENABLED": False})
    with app.app_context(), transaction():
        assert db.session.scalar(text("PRAGMA synchronous")) == 2
        with (
            closing(sqlite3.connect(file, timeout=0)) as other,
            pytest.raises(sqlite3.OperationalError, match="locked"),
        ):
            other.execute("BEGIN IMMEDIATE")


def test_a_read_only_sqlite_gives_503s_until_it_is_writable(make_app, file):
    app = make_app(f"sqlite:///{file}")
    ann = Player(app)
    game = ann.start()

    def set_write_version(version):
        """SQLite only reads a file of a later version. Permissions would not stop root."""
        with file.open("r+b") as opened:
            opened.seek(18)
            opened.write(bytes([version]))

    with app.app_context():
        db.engine.dispose()
    set_write_version(3)
    ann.get(game)
    ann.move(game, FLAG, 503)
    ann.get("/healthz", 503)
    set_write_version(2)
    ann.get("/healthz")
    assert ann.move(game, FLAG).status == ("ready", 1)
