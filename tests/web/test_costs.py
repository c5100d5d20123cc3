"""Limits that count what a request stores, and a store of counts that misbehaves."""

import os
import socket
import threading

import pytest
from limits.storage import MemoryStorage

from game.rules import Game
from models import GameRecord, LoggedBatch
from tests.web.player import Player, count
from web.core.config import ROOT, StartupError
from web.core.http import counters, limits
from web.operating.pruning import prune
from web.store import costs

HUGE = {"board": "/".join(["." * 100, "*" * 100] * 50)}
MARKS = " ".join(["flag:0,0 unmark:0,0"] * 100)


@pytest.fixture
def limited(make_app):
    return make_app(RATELIMIT_ENABLED=True)


def test_large_boards_use_up_a_players_allowance_and_then_an_addresss(limited, clock):
    def started(player):
        return [player.send("/games", **HUGE, moves="flag:0,0").status_code for _ in range(40)]

    players = [Player(limited) for _ in range(3)]
    assert [started(player).count(200) for player in players] == [35, 35, 18]
    assert "bytes to store: each address" in Player(limited).post("/daily", 429).text
    assert count(limited, GameRecord) == 88
    clock.advance(10)
    players[0].start(**HUGE)


def test_moves_are_charged_by_their_bytes_before_any_is_tried(make_app, monkeypatch):
    monkeypatch.setattr(costs, "STORING", limits.STORING._replace(by_player=18_000))
    ann = Player(make_app(RATELIMIT_ENABLED=True))
    game = ann.start()
    for batch in "abab":  # One that is sent again costs nothing.
        ann.move(game, MARKS, batch=batch)
    monkeypatch.setattr(Game, "play_all", None)
    ann.move(game, MARKS, 429)
    assert count(ann.app, LoggedBatch) == 2


def test_the_class_fits_and_an_address_gets_under_three_times_as_much(ann, monkeypatch):
    charged = []
    monkeypatch.setattr(costs, "charge", lambda _, amount: charged.append(amount))
    game = ann.start(level="expert", moves="reveal:20,10")
    start = sum(charged)
    ann.move(game, "unmark:20,10")
    whole_class = 30 * limits.WINDOW_SECONDS * (2 * start + 10 * charged[-1])
    assert len(charged) == 3
    assert 1.5 * whole_class < limits.STORING.by_address < 2 * whole_class


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Only forked workers share memory.")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_workers_count_costs_together(limited):
    counts = limited.extensions["costs"]
    if (child := os.fork()) == 0:
        try:
            counts.add("ann", 1, 5)
        finally:
            os._exit(0)
    os.waitpid(child, 0)
    assert [counts.add("ann", 1, 2), counts.add("bob", 1, 1), counts.add("ann", 2, 1)] == [7, 1, 1]


def test_a_store_that_hangs_is_asked_once_and_memory_counts_meanwhile(make_app, clock, monkeypatch):
    near, far = socket.socketpair()
    asked, is_asked = [], threading.Event()

    def hang(_store, key, *_, **__):
        asked.append(key)
        is_asked.set()
        near.recv(1)
        return 1

    monkeypatch.setattr(MemoryStorage, "incr", hang)
    monkeypatch.setitem(limits.BY_ENDPOINT, "pages.start", limits.STARTS._replace(by_player=1))
    ann = Player(make_app(RATELIMIT_ENABLED=True, RATELIMIT_STORAGE_URI="memory://hung"))
    threads = ann.app.extensions["costs"]._threads

    def submit_and_see_it_begin(*given, submit=threads.submit, **options):
        answer = submit(*given, **options)
        assert is_asked.wait(30)
        return answer

    monkeypatch.setattr(threads, "submit", submit_and_see_it_begin)
    with near, far:
        game = ann.start()
        ann.post("/games", 429)
        clock.advance(counters.WINDOW_SECONDS)
        assert ann.move(game, "flag:0,0").status == ("ready", 1)
        assert len(asked) == 1
        far.sendall(b"x" * 100)
        ann.app.extensions["costs"]._late.result()
        ann.move(game, "unmark:0,0")
        assert len(asked) > 1


@pytest.mark.parametrize("uri", ["x://[", "x://y", "redis://[", "nothing"])
def test_a_store_that_cannot_be_used_is_named_at_the_start(make_app, uri):
    with pytest.raises(StartupError, match="RATELIMIT_STORAGE_URI must name"):
        make_app(RATELIMIT_ENABLED=True, RATELIMIT_STORAGE_URI=uri)


def test_pruning_takes_old_unstarted_games_with_their_logs(app, ann, clock):
    old, touched = ann.start(moves="flag:0,0"), ann.start()
    clock.advance(8 * 86400)
    ann.move(touched, "flag:0,0")
    with app.app_context():
        assert prune(7) == 1
    ann.get(old, 404)
    assert (ann.get(touched).status, count(app, LoggedBatch)) == (("ready", 1), 1)


def test_the_manual_gives_each_cost():
    manual = (ROOT / "docs" / "http.md").read_text("utf-8")
    for allowance in limits.STORING, limits.REPLAYING:
        assert f"| {allowance.by_player:,} | {allowance.by_address:,} |" in manual
