"""The site's state, backups and pruning at /admin."""

import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from models import AdminAction, Standing, db
from tests.support.apps import create_sqlite, running_app
from tests.support.database import count_rows
from tests.support.imports import download_file, import_game
from tests.support.markup import parse
from tests.support.operator import TOKEN, get_day_counts, run_jobs, sign_in
from tests.support.player import Player
from web.admin import backup
from web.config import VERSION, parse_database_url
from web.scores.measures import MEASURES


@pytest.fixture
def on_file(tmp_path, clock):
    with running_app(DATABASE_URL=create_sqlite(tmp_path / "live"), ADMIN_TOKEN=TOKEN) as app:
        yield app


@pytest.fixture(autouse=True)
def free_disk(monkeypatch):
    disk = SimpleNamespace(free=10**10)
    monkeypatch.setattr(shutil, "disk_usage", lambda _folder: disk)
    return disk


def lose(player):
    return player.start(board="*..", moves="reveal:0,0")


@pytest.mark.both_databases
def test_the_state_has_the_database_and_each_days_play(app, operator, ann, bob, clock, database):
    for player in (ann, ann, bob):
        lose(player)
    clock.set("2031-05-15 00:00")
    lose(bob)
    operator = sign_in(app)
    assert get_day_counts(operator) == ["2031-05-15 1 1", "2031-05-14 2 3"]
    site = operator.get("/admin").id("site").text
    assert VERSION in site
    assert ("SQLite" if database.startswith("sqlite") else "PostgreSQL") in site
    assert "size 0.0 MB" not in site


@pytest.mark.parametrize(
    ("trusted", "forwarded", "seen", "advice", "warning"),
    [
        (0, "192.0.2.1, 10.0.0.1", "127.0.0.1 https", "should be 2", "too low"),
        (1, "192.0.2.1, 10.0.0.1", "10.0.0.1 https", "should be 2", "too low"),
        (2, "192.0.2.1, 10.0.0.1", "192.0.2.1 https", "is 2, as it should be", ""),
        (2, "<b>", "127.0.0.1 https", "should be 1", "too high"),
    ],
)
def test_the_advice_on_proxies(make_app, trusted, forwarded, seen, advice, warning):
    headers = {"X-Forwarded-For": forwarded, "X-Forwarded-Proto": "https"}
    app = make_app(ADMIN_TOKEN=TOKEN, TRUSTED_PROXIES=trusted)
    page = parse(sign_in(app).client.get("/admin", headers=headers).text)
    assert f"{page.id('seen-address').text} {page.id('seen-scheme').text}" == seen
    assert forwarded in page.id("route").text
    assert advice in page.id("proxy-advice").text
    warnings = page.id("warnings").text
    assert (f"TRUSTED_PROXIES is {warning}" in warnings) == bool(warning)
    assert "plain http" not in warnings


def test_warnings_come_only_with_a_cause(make_app, free_disk):
    app = make_app(ADMIN_TOKEN=TOKEN, RATELIMIT_ENABLED=True)
    app.config.update(FAIR_PLAY=True, CONTACT="Ann", PLATFORM=None)
    operator = sign_in(app)
    assert operator.get("/admin").id("warnings") is None
    app.config.update(RATELIMIT_ENABLED=False, FAIR_PLAY=False, CONTACT=None)
    app.config.update(PLATFORM="Heroku")
    free_disk.free = 10**6
    warnings = operator.get("/admin").id("warnings").text
    for words in ("Heroku wipes", "nearly full", "limits are off", "FAIR_PLAY", "CONTACT"):
        assert words in warnings


def test_a_backup_is_streamed_while_play_goes_on(on_file, tmp_path):
    ann = Player(on_file)
    ann.win(10, "Ann")
    with sign_in(on_file).client.post("/admin/backup") as answer:
        parts = [next(answer.response)]
        lose(ann)
        parts += answer.response
    assert answer.content_length == sum(map(len, parts))
    assert answer.headers["Content-Disposition"].endswith("=minesweeper-2031-05-14-1200.sqlite3")
    assert not list(tmp_path.glob("backup*"))
    (tmp_path / "copy").write_bytes(b"".join(parts))
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert copy.execute("SELECT state FROM games").fetchall() == [("won",)]


@pytest.mark.both_databases
def test_a_backup_that_cant_be_made_says_why(operator, database, free_disk):
    free_disk.free = 10**6
    why = "no room" if database.startswith("sqlite") else "pg_dump"
    assert why in operator.post("/admin/backup", 409).text


@pytest.mark.both_databases
def test_pruning_now(app, operator, ann, bob, clock):
    lost, won, _ = lose(ann), ann.win(), bob.win()
    clock.advance(40 * 86400)
    recent, operator = lose(ann), sign_in(app)
    for bad in ("", "0", "x"):
        assert "days" in operator.post("/admin/prune", 400, days=bad).text
    back = operator.client.post("/admin/prune", data={"days": " 30 "}).location
    assert operator.get(back).id("pruned").text == "1 game was pruned."
    assert [bool(ann.load_game(game).cells) for game in (lost, won, recent)] == [False, True, True]
    assert count_rows(app, Standing) == 2 * len(MEASURES)


def test_actions_ids_go_on_after_a_copy(app, make_app, new_database):
    def add_action():
        db.session.add(action := AdminAction(kind="any", at=0, details="{}"))
        db.session.commit()
        return action

    target = new_database()
    with app.app_context():
        add_action()
        db.session.delete(removed := add_action())
        db.session.commit()
        backup.copy_to(parse_database_url(target))
    with make_app(DATABASE_URL=target).app_context():
        assert add_action().id > removed.id


def test_keep_days_prunes_by_itself(app, make_app, ann, clock):
    older = lose(ann)
    clock.advance(5 * 86400)
    newer = lose(ann)
    clock.advance(3 * 86400)
    run_jobs(app)
    assert ann.load_game(older).cells
    run_jobs(make_app(KEEP_DAYS="7"))
    assert [bool(ann.load_game(game).cells) for game in (older, newer)] == [False, True]


def test_the_log_is_emptied_so_that_it_keeps_no_old_names(on_file, tmp_path):
    Player(on_file).win(10, "Ann")
    assert (tmp_path / "live-wal").stat().st_size
    run_jobs(on_file)
    assert not (tmp_path / "live-wal").stat().st_size


@pytest.mark.usefixtures("unhurried")
@pytest.mark.both_databases
def test_pruning_is_shown_first_and_keeps_imports_and_custom_wins(app, operator, ann, bob, clock):
    custom = ann.start(level="custom", width=12, height=12, mines=30, moves="reveal:4,4")
    clock.advance(60)
    ann.finish(custom)
    ranked = ann.win(60)
    imported = import_game(bob, download_file(ann, ranked))
    lost, _unfinished, _unstarted = lose(ann), ann.start(moves="reveal:4,4"), ann.start()
    clock.advance(10 * 86400)
    operator = sign_in(app)
    assert "Nothing is old enough" in operator.get("/admin/prune", days=11).text
    shown = operator.get("/admin/prune", days=9).id("prune-preview").text
    assert "Replays 1 Unfinished games 1 Games never started 1 Puzzles 0" in shown
    assert ann.load_game(lost).cells
    assert operator.post("/admin/prune", days=9).text == "3 games were pruned."
    assert ann.get(f"{custom}/replay").status[0] == "won"
    assert bob.get(f"{imported}/replay").status[0] == "won"
