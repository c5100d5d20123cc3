import re

import pytest
from sqlalchemy import select, update

from models import ReviewedMove, db
from web.database.transactions import transaction

pytestmark = pytest.mark.usefixtures("unhurried")

CHORD = {
    "board": "..*../....*/...../.**../.....",
    "moves": "reveal:0,0 reveal:4,0 reveal:3,1 flag:4,1 flag:2,2 chord:3,1",
}
POOR = {"board": "...../..*../..*../**.../..*..", "moves": "reveal:0,0 reveal:2,1"}


def letters(answer):
    return {cell["data-label"]: cell["id"] for cell in answer.all("div", "data-label")}


def last_item(player, game):
    return player.post(f"{game}/review").id("review").all("li")[-1]


def test_a_chord_quotes_the_mines_risk_and_names_the_wrong_flag(ann):
    game = ann.start(**CHORD)
    answer = ann.post(f"{game}/verdict")
    for text in answer.text, last_item(ann, game).text:
        assert "A flag was wrong: the one at B" in text
        assert "12%" in text
        assert "88%" not in text
        assert "Bad luck" not in text
    assert (letters(answer)["A"], letters(answer)["B"]) == ("c-2-0", "c-2-2")


@pytest.mark.parametrize(
    ("fields", "verdict", "words"),
    [
        (POOR, "forced-guess", ["93%", "7%"]),
        ({"board": "*../...", "start": "2,1", "moves": "reveal:0,0"}, "first", ["marked start"]),
    ],
)
def test_a_poor_guess_is_called_poor_and_keeps_its_verdict(ann, fields, verdict, words):
    game = ann.start(**fields)
    item = last_item(ann, game)
    assert item["data-verdict"] == verdict
    for text in ann.post(f"{game}/verdict").text, item.text:
        assert all(word in text for word in ["A poor guess", *words])
        assert "Bad luck" not in text


def test_the_reviews_list_says_where_a_letter_is_since_the_board_may_not(ann):
    item = last_item(ann, ann.start(**CHORD))
    assert "B (row 3, column 3)" in item.text
    assert not [each for each in item.all("span", "class") if each["class"] == "visually-hidden"]


def test_every_place_in_the_review_has_its_numbers_for_a_turned_board(ann):
    item = last_item(ann, ann.start(board=".*..*", moves="reveal:0,0 reveal:1,0"))
    places = re.findall(r"row (\d+), column (\d+)", item.text)
    assert ("1", "2") in places
    turned = [each["data-turned"] for each in item.all("span", "data-turned")]
    assert turned == [number for row, column in places for number in (column, row)]


def test_the_best_guess_that_fails_is_bad_luck(ann):
    game = ann.start(board="*..", moves="reveal:1,0 reveal:0,0")
    assert "Bad luck: nothing was safe, and that cell was 50%." in ann.post(f"{game}/verdict").text


def test_a_lost_games_review_never_ends_wholly_open(ann):
    board = "/".join(["*" + "." * 19, *["." * 20] * 19])
    game = ann.start(board=board, moves="flag:1,0 reveal:9,9 reveal:0,0")
    assert ann.get(game).status[0] == "lost"
    assert "100% open" not in last_item(ann, game).text


@pytest.mark.parametrize("route", ["verdict", "review"])
def test_a_loss_judged_before_there_were_explanations_gets_one(app, ann, route):
    game = ann.start(**CHORD)
    ann.post(f"{game}/review")
    with app.app_context(), transaction():
        db.session.execute(update(ReviewedMove).values(explanation=None))
    assert ann.get(f"{game}/replay").id("review")
    assert "A flag was wrong" in ann.post(f"{game}/{route}").text
    with app.app_context():
        assert len(list(filter(None, db.session.scalars(select(ReviewedMove.explanation))))) == 1


def test_a_blunder_is_proven_and_offered_to_its_player_as_a_puzzle(ann, bob):
    game = ann.start(board=".*..*", moves="reveal:0,0 reveal:2,0 reveal:1,0")
    answer = ann.post(f"{game}/verdict")
    assert (letters(answer)["A"], answer.cells["c-0-0"]["data-hint"]) == ("c-1-0", "reason")
    [step] = answer.all("li")
    assert [each["data-cell"] for each in step.all("button")] == ["c-0-0", "c-1-0"]
    assert last_item(bob, game).all("form") == []
    [form] = last_item(ann, game).all("form")
    fields = {each["name"]: each["value"] for each in form.all(having="name")}
    assert ann.client.post(form["action"], data=fields).location.startswith("/puzzles/")


@pytest.mark.parametrize(
    ("board", "guess", "words"),
    [
        (".*../..*./*.*.", "1,0", "left a 40% chance of winning, and B"),
        ("..../*.*./*..*", "3,2", "Bad luck: nothing was safe, and that cell was 40%."),
    ],
)
def test_an_endgame_guess_is_judged_by_its_chance_of_winning(ann, board, guess, words):
    opened = "reveal:0,0 reveal:3,0 reveal:3,1 reveal:1,2"
    game = ann.start(board=board, moves=f"{opened} reveal:{guess}")
    assert words in ann.post(f"{game}/verdict").text
    [causes] = ann.get("/stats").all("div", "data-luck")
    assert causes["data-luck"] == str(int("Bad luck" in words))
