"""Restoring a backup, by command and at /admin."""

import io
import os
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from tests.support import old_databases
from tests.support.apps import create_sqlite, running_app
from tests.support.markup import parse
from tests.support.operator import TOKEN, get_operator_cookie, sign_in, with_operator_cookie
from tests.support.player import Player
from web.admin import restore
from web.cli import cli


@pytest.fixture
def live(tmp_path):
    return tmp_path / "data" / "live.sqlite3"


@pytest.fixture
def site(live, clock):
    with running_app(DATABASE_URL=create_sqlite(live), ADMIN_TOKEN=TOKEN) as app:
        yield app


@pytest.fixture
def backup(site, live, tmp_path):
    """It has Ann's score. The site has Bob's too."""
    Player(site).win(3, "Ann")
    run(live, "backup", tmp_path / "backup", app=site)
    Player(site).win(4, "Bob")
    return tmp_path / "backup"


def run(live, *arguments, exit_code=0, app=None):
    url = live if isinstance(live, str) else f"sqlite:///{live}"
    result = CliRunner(env={"DATABASE_URL": url}).invoke(
        cli, list(map(str, arguments)), obj=lambda _settings: app, catch_exceptions=False
    )
    assert result.exit_code == exit_code, result.output
    return result.output


def upload(operator, data, status=200, confirm="on"):
    fields = {"file": (io.BytesIO(data), "backup.sqlite3"), "confirm": confirm}
    answer = operator.client.post("/admin/restore", data=fields)
    answer.request.input_stream.close()  # The test client keeps a large body in a file.
    assert answer.status_code == status, answer.text
    return parse(answer.text)


def names(app):
    return [name for name, _ in Player(app).scores()]


def names_in(file):
    with running_app(DATABASE_URL=f"sqlite:///{file}") as app:
        return names(app)


def change(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def test_a_running_site_gets_the_backup_and_what_was_there_is_saved(site, live, backup):
    refusal = run(live, "restore", backup, exit_code=1)
    assert "deleted players" in refusal
    assert "--yes" in refusal
    assert names(site) == ["Ann", "Bob"]
    before = backup.read_bytes()
    said = run(live, "restore", backup, "--yes")
    Player(site).win(5, "Cy")
    assert names(site) == ["Ann", "Cy"]
    [saved] = live.parent.glob("*restore*")
    assert str(saved) in said
    if os.name == "posix":
        assert {file.stat().st_mode & 0o777 for file in (backup, saved, live)} == {0o600}
    assert names_in(saved) == ["Ann", "Bob"]
    assert backup.read_bytes() == before


def test_no_one_can_write_between_the_saving_and_the_replacing(site, live, backup, monkeypatch):
    save, refusals = restore._save, []

    def save_and_write(*arguments):
        save(*arguments)
        with (
            closing(sqlite3.connect(live, timeout=0)) as other,
            pytest.raises(sqlite3.OperationalError) as refusal,
        ):
            other.execute("BEGIN IMMEDIATE")
        refusals.append(refusal)

    monkeypatch.setattr(restore, "_save", save_and_write)
    run(live, "restore", backup, "--yes")
    assert [str(refusal.value) for refusal in refusals] == ["database is locked"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda file: file.write_bytes(b""), "not a SQLite"),
        (lambda file: file.write_text("name,time\nAnn,3\nBob,4\n"), "not a SQLite"),
        (lambda file: os.truncate(file, 20_000), "damaged"),
        (lambda file: change(file, "DROP TABLE scores"), "not a Minesweeper"),
        (lambda file: change(file, "DELETE FROM alembic_version"), "not a Minesweeper"),
        (lambda file: change(file, "DROP TABLE learners"), "no such table: learners"),
        (lambda file: change(file, "UPDATE alembic_version SET version_num = '9999'"), "newer"),
    ],
)
def test_a_bad_file_is_refused_in_one_line_and_changes_nothing(site, live, backup, spoil, why):
    spoil(backup)
    [line] = run(live, "restore", backup, "--yes", exit_code=1).splitlines()
    assert why in line
    assert why in upload(sign_in(site), backup.read_bytes(), 400).text
    assert names(site) == ["Ann", "Bob"]
    assert not list(live.parent.glob("*restore*"))


def test_an_older_backup_is_migrated_and_left_as_it_was(site, live, tmp_path):
    old_databases.load_sql_dump("0001", tmp_path)
    old = tmp_path / "old.sqlite3"
    change(old, "PRAGMA page_size = 1024; VACUUM")
    before = old.read_bytes()
    run(live, "restore", old, "--yes")
    assert (names(site), old.read_bytes()) == (["Åse"], before)


@pytest.mark.slow
@pytest.mark.parametrize("damage", ["missing", "header", "pages", "cut short"])
def test_it_replaces_a_database_that_is_missing_or_damaged(backup, tmp_path, damage):
    broken, whole = tmp_path / "elsewhere" / "db", backup.read_bytes()
    contents = {
        "header": b"?" * 100 + whole[100:],
        "pages": whole[:8192] + b"?" * 20_000 + whole[28_192:],
        "cut short": whole[:10_000],
    }
    if damage != "missing":
        broken.parent.mkdir()
        broken.write_bytes(contents[damage])
    run(broken, "restore", backup, "--yes")
    assert names_in(broken) == ["Ann"]
    assert len(list(broken.parent.glob("*restore*"))) == (damage != "missing")


def test_a_database_copied_with_its_log_is_restored_whole(backup, live, tmp_path):
    run(tmp_path / "new", "restore", live, "--yes")
    assert names_in(tmp_path / "new") == ["Ann", "Bob"]


def test_it_says_where_it_cannot_restore(backup, live):
    assert "pg_restore" in run("postgres://localhost/mines", "restore", backup, exit_code=1)
    assert "in memory" in run("sqlite://", "restore", backup, exit_code=1)
    assert "itself" in run(live, "restore", live, "--yes", exit_code=1)


def test_an_upload_restores_and_brings_back_no_ended_sign_in(site, backup):
    leaver, operator = sign_in(site), sign_in(site)
    copy = with_operator_cookie(site, get_operator_cookie(leaver))
    leaver.post("/admin/sign-out", 303)
    assert "signed-out devices come back" in operator.get("/admin").id("restore").text
    change(backup, "CREATE TABLE padding AS SELECT zeroblob(3000000)")
    upload(copy, backup.read_bytes(), 413)
    assert "Tick the box" in upload(operator, backup.read_bytes(), 400, confirm="").text
    assert "Choose a backup" in operator.post("/admin/restore", 400, confirm="on").text
    assert "before-restore" in upload(operator, backup.read_bytes()).id("restored").text
    assert names(site) == ["Ann"]
    copy.post("/admin/backup", 403)


def test_without_a_shell_a_restore_can_be_undone_and_its_saved_file_deleted(site, live, backup):
    operator = sign_in(site)
    upload(operator, backup.read_bytes())
    link = operator.get("/admin").id("saved-1")["href"]
    with operator.client.get(link) as answer:
        saved = answer.data
    operator.get(f"/admin/saved/{live.name}", 404)
    operator.post(f"/admin/saved/{live.name}/delete", 404, confirm="on")
    operator.post(f"{link}/delete", 400)
    operator.post(f"{link}/delete", 303, confirm="on")
    assert not list(live.parent.glob("*restore*"))
    upload(operator, saved)
    assert names(site) == ["Ann", "Bob"]
