import re

import pytest

from game.lessons.course import LESSONS
from models import GameRecord, LessonProgress, Player, db
from tests.support.lessons import ONE_ONE, get_progress

FIRST = "/learn/first-game"


def rows(player, table):
    with player.app.app_context():
        return db.session.query(table).count()


def step_of(answer):
    return next(field["value"] for field in answer.id("try").all("input"))


def test_looking_and_wrong_tries_store_nothing(ann):
    assert ann.get("/learn").id("up-next")["href"] == FIRST
    assert FIRST in [link["href"] for link in ann.get("/").id("record").all("a")]
    before = ann.get(ONE_ONE).states
    answer = ann.post(ONE_ONE, step=1, cell="1,1")
    assert answer.id("answer")["data-correct"] == "false"
    assert "could be a mine" in answer.id("answer").text
    assert answer.cells["c-1-1"]["data-hint"] == "if-mine"
    assert answer.states == before
    assert rows(ann, Player) == 0


@pytest.mark.both_databases
def test_progress_is_kept_for_the_player_and_goes_with_them(ann, bob):
    for _ in range(2):
        answer = ann.post(ONE_ONE, step=1, cell=" 2 , 1 ", action=" Reveal")
        assert answer.id("answer")["data-correct"] == "true"
        assert answer.cells["c-2-1"]["data-label"] == "C"
    ann.post(ONE_ONE, step=3, cell="2,1")
    assert (get_progress(ann)[2], get_progress(bob)[2]) == (1, 0)
    assert step_of(ann.get(ONE_ONE)) == "2"
    ann.post(ONE_ONE, step=2, cell="2,2")
    assert "Next lesson" in ann.post(ONE_ONE, step=3, cell="2,1").text
    assert (get_progress(ann)[2], step_of(ann.get(ONE_ONE))) == (3, "1")
    assert rows(ann, GameRecord) == 0
    ann.client.post("/player/delete", data={"confirm": "on"})
    assert rows(ann, LessonProgress) == 0


def test_a_wrong_try_gets_its_proof_with_letters(ann):
    for action, cell, start in ("reveal", "2,2", "is a mine"), ("flag", "3,2", "is safe"):
        answer = ann.post("/learn/one-number", step=1, cell=cell, action=action)
        letter = answer.cells[f"c-{cell.replace(',', '-')}"]["data-label"]
        assert start in answer.id("answer").text
        assert f" {letter}" in answer.id("answer").text


def test_the_guided_game_gives_reasons_and_places(ann):
    for step, action, cell, reason in [
        (2, "reveal", "2,2", "Flag it instead"),
        (3, "flag", "3,2", "needs no flag"),
        (4, "flag", "2,3", "doesn’t touch that cell"),
        (1, "reveal", "4,4", "Not that move"),
    ]:
        assert reason in ann.post(FIRST, step=step, action=action, cell=cell).id("answer").text
    page = ann.get(FIRST, step=2)
    assert "B (row 3, column 3)" in page.id("talk").text
    assert page.cells["c-1-1"]["data-hint"] == "reason"


def test_a_negative_flag_is_reached_through_the_plain_one(ann):
    url, at = "/learn/negative", {"step": 1, "cell": "2,2"}
    assert ann.post(url, **at, action="flag").states["c-2-2"] == "flag"
    answer = ann.post(url, **at, action="negative-flag", played="flag:2,2")
    assert answer.id("answer")["data-correct"] == "true"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"step": 4}, "from 1 to 3"),
        ({"cell": "9,9"}, "off the board"),
        ({"cell": ""}, "not a cell"),
        ({"action": "dig"}, "dig"),
        ({"played": "reveal:0,1"}, "end the game"),
        ({"played": "unmark:0,0 " * 401}, "too many moves"),
    ],
)
def test_bad_input_is_refused_with_its_cause(ann, fields, cause):
    assert cause in ann.post(ONE_ONE, 400, **{"step": 1, "cell": "2,1", **fields}).text


def test_an_unknown_lesson_is_named(ann):
    assert "chess" in ann.get("/learn/chess", 404).text


def test_a_step_begins_in_flag_mode_only_if_it_asks_for_a_flag(ann):
    forms = [ann.get(FIRST, step=step).id("try") for step in range(1, 7)]
    assert [step for step, f in enumerate(forms, 1) if "data-needs-flag" in f.attributes] == [2, 4]


def test_a_refusal_says_what_the_pupil_did(ann):
    flagged = ann.post(ONE_ONE, step=1, cell="2,1", action="flag").id("answer").text
    assert flagged.startswith("You tried to flag that cell. To open a cell, tap it with flag mode")
    assert ann.post(ONE_ONE, step=1, cell="1,1").id("answer").text.startswith("You tried to open")


@pytest.mark.parametrize(("cell", "risk"), [("2,0", "1 in 2, or 50%"), ("3,0", "1 in 8, or 12%")])
def test_a_guess_is_marked_and_its_risk_explained(ann, cell, risk):
    answer = ann.post("/learn/guessing", step=1, cell=cell)
    assert answer.cells[f"c-{cell.replace(',', '-')}"]["data-label"] == "A"
    assert risk in answer.id("talk").text


def test_each_letter_in_a_lessons_text_is_a_button_for_its_cell(ann):
    for page in ann.get(FIRST, step=2), ann.post(ONE_ONE, step=1, cell="2,1"):
        named = {button["data-cell"] for button in page.id("talk").all(having="data-cell")}
        assert named == {id for id, cell in page.cells.items() if "data-label" in cell.attributes}


def test_no_text_with_letters_begins_a_sentence_with_the_article_a():
    for exercise in (each for lesson in LESSONS.values() for each in lesson.exercises):
        text = exercise.text if exercise.goal == "follow" else exercise.why
        assert not re.search(r"(^|[.!?] )A (?!and |is )", text)
