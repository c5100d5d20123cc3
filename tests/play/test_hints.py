import threading

import pytest

from models import GameRecord
from tests.support.database import count_rows
from tests.support.markup import parse
from tests.support.positions import step_budget
from web import solver_pool
from web.play import dealer

pytestmark = pytest.mark.usefixtures("unhurried")


def marks(answer):
    return {cell["id"]: cell["data-hint"] for cell in answer.all(having="data-hint")}


def test_a_hint_marks_its_step_and_gives_the_reason(ann):
    game = ann.start(board=".*..*", moves="reveal:0,0 reveal:2,0")
    page = parse(ann.client.post(f"{game}/hint").text)
    for answer in (ann.post(f"{game}/hint"), page):
        assert marks(answer) == {
            "c-0-0": "reason", "c-1-0": "mine", "c-3-0": "safe",
        }  # fmt: skip
        assert answer.id("hint").all("p")[0].text == "A (row 1, column 4) is safe."
        assert [answer.cells[f"c-{x}-0"]["data-label"] for x in (3, 0, 1)] == ["A", "B", "C"]
        assert answer.cells["c-3-0"]["aria-label"] == "covered, row 1, column 4; safe; letter A"
        assert answer.status == ("playing", 2)
    assert len(ann.post(f"{game}/hint", since="1").cells) == 5


def test_odds_come_for_every_covered_cell(ann):
    answer = ann.post(ann.start(board="*....*.", moves="reveal:1,0") + "/hint", odds="on")
    odds = [float(cell["data-odds"]) for cell in answer.all(having="data-odds")]
    assert odds == [0.5, 0.5, 0.25, 0.25, 0.25, 0.25]
    assert answer.all(having="data-estimate") == []
    assert "no number counts has a risk of 25%" in answer.id("hint").text


def test_a_hint_depends_on_nothing_hidden(ann):
    def answer(board):
        return ann.send(ann.start(board=board, moves="reveal:1,0") + "/hint", odds="on").text

    assert answer("*....*.") == answer("..**...")


def test_a_hint_unranks_the_game(ann):
    game = ann.start(level="expert", moves="reveal:4,4")
    assert ann.post(f"{game}/hint").id("status")["data-unranked"] == "hinted"
    assert "Unranked: a hint or the odds helped" in ann.finish(game).text
    assert ann.scores(level="expert") == []


def test_hints_are_for_the_owner_of_a_game_in_play(ann, bob):
    game = ann.start(moves="reveal:4,4")
    bob.post(f"{game}/hint", 404)
    ann.post(f"{game}/pause")
    for idle in (game, ann.start(), ann.win()):
        ann.post(f"{idle}/hint", 409)
    assert len(ann.scores()) == 1


def test_a_full_pool_refuses_a_hint_at_no_cost_and_presets_still_deal(ann, monkeypatch):
    monkeypatch.setattr(solver_pool, "_slots", threading.Semaphore(0))
    game = ann.start(level="expert", no_guess="on", moves="reveal:4,4")
    assert "busy" in ann.post(f"{game}/hint", 503).text
    assert ann.load_game(game).unranked is None


def test_no_guess_games_have_their_own_tables_and_are_remembered(ann):
    ann.win(no_guess="on")
    assert (ann.scores(), ann.scores(no_guess="on")) == ([], [("Anonymous", 10)])
    assert [box["name"] for box in ann.get("/").id("new-game").all("input", "checked")] == [
        "no_guess"
    ]


def test_a_custom_no_guess_board_is_won_by_following_hints(ann):
    game = ann.start(level="custom", width=7, height=6, mines=11, no_guess="on")
    answer = ann.move(game, "reveal:6,0")
    while answer.status[0] == "playing":
        safe = [name for name, mark in marks(ann.post(f"{game}/hint")).items() if mark == "safe"]
        answer = ann.move(game, "reveal:" + safe[0][2:].replace("-", ","))
    assert answer.status[0] == "won"


def test_a_density_that_cannot_be_met_is_refused_and_the_game_stays_unstarted(
    app, ann, monkeypatch
):
    monkeypatch.setattr(dealer, "run_in_pool", lambda task, _seconds: task(step_budget(5)))
    dense = {"level": "custom", "width": 30, "height": 16, "mines": 240, "variant": "negative"}
    game = ann.start(no_guess="on", **dense)
    assert "Try fewer mines" in ann.move(game, "flag:0,0 reveal:9,9", 409).text
    assert (ann.get(game).status, ann.load_game(game).layout) == (("ready", 0), None)
    ann.post("/games", 409, no_guess="on", moves="reveal:9,9", **dense)
    assert count_rows(app, GameRecord) == 1
