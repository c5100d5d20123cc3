"""A game's time, and what the time of an answer may give away."""

import time

import pytest

from game.rules import Game
from models import LoggedBatch
from tests.support.database import count_rows
from tests.support.player import THREE_MINES, Player
from web.database import game_clock

REAL_READING = game_clock.read


@pytest.mark.parametrize("then", ["moves", "pause"])
def test_a_game_is_unranked_if_the_clock_runs_back(ann, clock, then):
    game = ann.start(level="expert", moves="reveal:4,4")
    clock.advance(10)
    ann.move(game, "chord:4,4")
    clock.advance(-60)
    ann.post(f"{game}/{then}", moves="chord:4,4")
    ann.post(f"{game}/resume")
    clock.advance(4)
    answer = ann.finish(game)
    assert "Unranked: the server’s clock was set back" in answer.text
    assert (answer.id("status")["data-ms"], ann.scores(level="expert")) == ("14000", [])


def test_a_clock_set_back_before_the_first_reveal_does_no_harm(ann, clock):
    game = ann.start(moves="flag:0,0 unmark:0,0")
    clock.advance(-60)
    ann.move(game, "reveal:4,4")
    clock.advance(4)
    ann.finish(game)
    assert ann.scores() == [("Anonymous", 4)]


@pytest.mark.parametrize("skew", [-3600, 3600])
def test_on_postgresql_no_instances_clock_counts(make_app, postgres, clock, monkeypatch, skew):
    monkeypatch.setattr(game_clock, "read", REAL_READING)
    ann, began = Player(make_app(DATABASE_URL=postgres.new_database())), time.time()
    game = ann.start(moves="reveal:4,4")
    clock.advance(skew)
    assert int(ann.get(game).id("clock").text) <= time.time() - began
    ann.finish(game)
    [(_, seconds)] = ann.scores()
    assert 0 < seconds <= time.time() - began


def test_a_used_batch_id_is_recognised_before_any_move_is_tried(ann, monkeypatch):
    game = ann.start(board=THREE_MINES, moves="flag:4,0", batch="used")
    monkeypatch.setattr(Game, "play", None)
    assert ann.move(game, "reveal:0,0", batch="used").status == ("ready", 1)
    assert ann.post("/games", moves="reveal:0,0", batch="used").status == ("ready", 1)


@pytest.mark.both_databases
def test_a_batch_that_is_ignored_leaves_nothing_in_the_log(app, ann):
    game = ann.start(board="*.", moves="flag:0,0 unmark:0,0 " * 20)
    assert ann.move(game, "flag:0,0").status == ("ready", 40)
    assert count_rows(app, LoggedBatch) == 1
