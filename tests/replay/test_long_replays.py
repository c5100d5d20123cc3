import json

import pytest

from web.play import apply_moves

BOARD = "/".join(["." * 40, "*" * 40] * 20)
MARKS = " ".join(["flag:0,1 unmark:0,1"] * 100)


@pytest.fixture
def game(ann):
    """1,200 marks, two reveals and a mine."""
    game = ann.start(board=BOARD)
    for _ in range(6):
        ann.move(game, MARKS)
    ann.move(game, "reveal:0,0 reveal:5,0 reveal:0,1")
    return game


def test_any_move_is_shown_in_one_request(ann, game):
    for move, state in (0, "covered"), (1001, "flag"), (1200, "covered"):
        page = ann.get(f"{game}/replay", move=str(move))
        assert (page.status[1], page.cells["c-0-1"]["data-state"]) == (move, state)


def test_the_parts_add_up_to_the_whole_timeline(ann, game):
    first, second = (ann.client.get(f"{game}/timeline?after={n}").json for n in (0, 1000))
    whole = json.loads(ann.get(f"{game}/replay").id("game")["data-timeline"])
    assert first["moves"] + second["moves"] == whole
    after_reveal = ann.client.get(f"{game}/timeline?after=1201").json["before"]
    assert after_reveal[0] != first["before"][0]
    assert after_reveal[1:] == first["before"][1:]


@pytest.mark.usefixtures("unhurried")
def test_a_far_part_is_reviewed_and_the_loss_explained(ann, game):
    assert "had a risk of 67%" in ann.post(f"{game}/verdict").text
    review = ann.post(f"{game}/review", after="1201")
    assert [item["data-move"] for item in review.id("review").all("li")] == ["1201", "1202", "1203"]
    assert review.id("review-part").text == "Moves 1001 to 1203 of 1203"


def test_a_game_has_a_most_number_of_moves(ann, monkeypatch):
    monkeypatch.setattr(apply_moves, "MAX_GAME_MOVES", 3)
    game = ann.start(board=BOARD, moves="reveal:0,0 flag:0,1")
    assert "at most 3 moves" in ann.post(f"{game}/moves", 409, moves="flag:1,1 flag:2,1").text
    ann.move(game, "flag:1,1")
    ann.post(f"{game}/moves", 409, moves="flag:2,1")
    assert ann.get(game).status == ("playing", 3)


def test_a_stored_game_that_is_past_the_limit_goes_on_and_has_a_replay(ann, monkeypatch):
    game = ann.start(board=BOARD, moves=MARKS)
    monkeypatch.setattr(apply_moves, "MAX_GAME_MOVES", 3)
    ann.move(game, "reveal:0,0 reveal:0,1")
    assert ann.get(f"{game}/replay").status == ("lost", 202)
