from dataclasses import replace

import pytest

from game import sources
from tests.support.player import get_game_id
from web.play import retry_losing_move

BOARD = "..*../....*/...../.**../....."
BEFORE = "reveal:0,0 reveal:4,0 reveal:3,1 flag:4,1 flag:2,2 question:2,0"


def retry(player, game):
    answer = player.client.post(f"{game}/retry")
    assert answer.status_code == 303, answer.text
    return answer.location


@pytest.mark.usefixtures("unhurried")
@pytest.mark.parametrize("batches", [1000, 2], ids=["as logged", "joined"])
def test_a_retry_goes_on_from_before_the_losing_move(ann, bob, clock, monkeypatch, batches):
    monkeypatch.setattr(retry_losing_move, "MAX_BATCHES", batches)
    game = ann.start(board=BOARD)
    for move in BEFORE.split():
        clock.advance(1)
        ann.move(game, move)
    before = ann.get(game).states
    form = ann.move(game, "chord:3,1").id("retry")
    assert (form["action"], bob.get(game).id("retry")) == (f"{game}/retry", None)
    again = retry(ann, game)
    page = ann.get(again)
    assert (page.status, page.states) == (("playing", 6), before)
    assert ann.load_game(again).clock_ms == 5000
    assert ann.get(game).status[0] == "lost"

    ann.move(again, "unmark:2,2")
    assert "went on from a lost game" in ann.finish(again).text
    assert bob.get(f"{again}/replay").states == ann.get(again).states
    assert bob.get(f"{again}/replay", move="6").states == before
    assert bob.post(f"{again}/review").id("review").all("li")[0]["data-verdict"] == "first"
    assert ann.load_game(ann.start(again=get_game_id(again))).layout == ann.load_game(game).layout


def test_a_retry_enters_no_table_and_no_statistic(ann):
    game = ann.start(level="expert", moves="reveal:4,4")
    ann.lose(game)
    statistics = ann.get("/stats").text
    lost_again = retry(ann, game)
    ann.lose(lost_again)
    won = retry(ann, lost_again)
    assert "level=expert" in ann.get(won).id("game")["data-next-url"]
    ann.finish(won)
    assert ann.get("/stats").text == statistics
    assert ann.scores(level="expert") == []


def test_a_lost_first_click_is_retried_on_a_covered_board(ann):
    page = ann.get(retry(ann, ann.start(board="*../...", start="2,1", moves="reveal:0,0")))
    assert (page.status, set(page.states.values())) == (("ready", 0), {"covered"})
    assert "data-start" in page.cells["c-2-1"]


def test_only_ones_own_lost_game_can_be_retried(ann, bob, monkeypatch):
    game = ann.start(board=BOARD, moves=BEFORE)
    assert "Only a lost game" in ann.post(f"{game}/retry", 409).text
    ann.lose(game)
    bob.post(f"{game}/retry", 404)
    monkeypatch.setattr(retry_losing_move, "MAX_MOVES", 3)
    assert "over 3 moves" in ann.post(f"{game}/retry", 409).text
    given = sources.Source.GIVEN
    monkeypatch.setitem(sources._RULES, given, replace(given.rules, may_retry=False))
    assert "This kind of game" in ann.post(f"{game}/retry", 409).text
    assert ann.get(game).id("retry") is None
