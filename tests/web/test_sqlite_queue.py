import os
import sqlite3
from contextlib import closing

import pytest

from tests.web.player import THREE_MINES, Player
from web.core.db import sqlite_queue
from web.core.db.transactions import transaction


def test_a_move_is_synced_after_its_commit_and_before_its_answer(make_app, tmp_path, monkeypatch):
    path = tmp_path / "games"
    ann = Player(make_app(DATABASE_URL=f"sqlite:///{path}"))
    game = ann.start(board=THREE_MINES)
    synced = []

    def sync(descriptor):
        with closing(sqlite3.connect(path, timeout=0)) as other:
            other.execute("BEGIN IMMEDIATE")  # Fails if the move still holds the lock.
            [(moves,)] = other.execute("SELECT moves FROM games")
        synced.append((os.fstat(descriptor).st_ino, moves, sqlite_queue._writing.locked()))

    monkeypatch.setattr(sqlite_queue, "_sync", sync)
    ann.move(game, "reveal:1,0")
    log = (tmp_path / "games-wal").stat()
    assert log.st_size > 0
    assert synced == [(log.st_ino, 1, False)]


def test_a_transaction_shuts_out_writers_that_do_not_queue(make_app, tmp_path):
    path = tmp_path / "games"
    with (
        make_app(DATABASE_URL=f"sqlite:///{path}").app_context(),
        closing(sqlite3.connect(path, timeout=0)) as other,
        transaction(),
        pytest.raises(sqlite3.OperationalError, match="locked"),
    ):
        other.execute("BEGIN IMMEDIATE")
