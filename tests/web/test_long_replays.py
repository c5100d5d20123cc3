"""However long a game is, a request goes through a bounded part of it."""

import json

import pytest

from game.rules import Game
from tests.web.markup import parse
from tests.web.player import id_of
from web.replay import timelines, winding

BOARD = "/".join(["." * 40, "*" * 40] * 20)
MARKS = " ".join(["flag:0,1 unmark:0,1"] * 100)


@pytest.fixture
def game(ann, monkeypatch):
    """5,000 marks, two reveals and a mine."""
    monkeypatch.setattr(winding, "STEP_WORK", 1000)
    winding._bookmarks.clear()
    game = ann.start(board=BOARD)
    for _ in range(25):
        ann.move(game, MARKS)
    ann.move(game, "reveal:0,0 reveal:5,0 reveal:0,1")
    return game


def until_done(ask):
    return next(answer for answer in (ask() for _ in range(20)) if answer.status_code == 200)


def test_no_request_plays_more_than_a_step(ann, game, monkeypatch):
    played, play = [], Game.play
    monkeypatch.setattr(Game, "play", lambda self, move: played.append(1) or play(self, move))
    for method, url in [
        ("GET", f"{game}/replay"),
        ("HEAD", f"{game}/replay?move=4999"),
        ("GET", f"{game}/timeline?after=5000"),
        ("POST", f"{game}/review?after=5000"),
        ("POST", f"{game}/verdict"),
        ("GET", f"/new?board_of={id_of(game)}"),
    ]:
        played.clear()
        winding._bookmarks.clear()
        answer = ann.client.open(url, method=method)
        assert answer.status_code < 400
        assert len(played) <= 2000, url
        assert len(answer.data) < 500_000


@pytest.mark.parametrize("move", [0, 1, 1000, 1001, 4999, 5002, 5003])
def test_any_move_is_reached_and_looks_as_in_a_whole_replay(ann, game, monkeypatch, move):
    page = parse(until_done(lambda: ann.client.get(f"{game}/replay?move={move}")).text)
    monkeypatch.setattr(timelines, "LONG_MOVES", 10_000)
    monkeypatch.setattr(timelines, "LARGE_CELLS", 10_000)
    whole = ann.get(f"{game}/replay", move=str(move))
    assert (page.status, page.states) == (whole.status, whole.states)


def test_the_parts_add_up_to_the_whole_timeline(ann, game, monkeypatch):
    parts = [ann.client.get(f"{game}/timeline?after={n}").json for n in range(0, 5003, 1000)]
    monkeypatch.setattr(timelines, "LONG_MOVES", 10_000)
    monkeypatch.setattr(timelines, "LARGE_CELLS", 10_000)
    whole = json.loads(ann.get(f"{game}/replay").id("game")["data-timeline"])
    assert [move for part in parts for move in part["moves"]] == whole


def test_a_far_part_is_reviewed_and_the_loss_explained(ann, game):
    assert "Going through" in ann.post(f"{game}/verdict", 202).text
    review = parse(until_done(lambda: ann.send(f"{game}/review", after="5001")).text)
    assert [item["data-move"] for item in review.id("review").all("li")] == ["5001", "5002", "5003"]
    assert review.id("review-part").text == "Moves 5001 to 5003 of 5003"
    assert "had a risk of 67%" in ann.post(f"{game}/verdict").text


def test_only_so_many_positions_are_remembered(ann, game, monkeypatch):
    monkeypatch.setattr(winding, "MOST_BOOKMARKS", 2)
    until_done(lambda: ann.client.get(f"{game}/replay?move=5002"))
    assert len(winding._bookmarks) == 2
