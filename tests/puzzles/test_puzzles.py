from random import Random

import pytest

from models import LessonProgress, PuzzleProgress, PuzzleRecord
from tests.support.database import count_rows
from tests.support.imports import download_file, import_game
from tests.support.player import get_game_id
from tests.support.puzzles import BOARD, is_right_answer, make_mistake, start_puzzle
from web.admin.prune_games import prune

pytestmark = pytest.mark.usefixtures("unhurried")


def shown_answer(player, puzzle):
    cells = player.post(f"{puzzle}/solution").cells.items()
    return next(
        id[2:].replace("-", ",") for id, c in cells if c.attributes.get("data-hint") == "safe"
    )


@pytest.mark.both_databases
def test_a_mistake_comes_back_until_it_is_solved(ann):
    fields = make_mistake(ann)
    listed = ann.get("/learn").id("mistakes")
    assert [row["data-game"] for row in listed.all("li")] == [fields["game"]]
    assert listed.id("missed-most").all("a")[0]["href"] == "/learn/one-number"
    assert count_rows(ann.app, PuzzleRecord) == 0

    puzzle = start_puzzle(ann, **fields)
    shown = ann.get(puzzle).id("puzzle")
    assert (shown["data-mines"], shown["data-grade"]) == ("2", "1")
    assert list(shown.id("board").states.values()) == ["open", "flag", "open", *["covered"] * 4]

    lucky = ann.post(f"{puzzle}/answer", cell="6,0")
    assert lucky.id("answer")["data-correct"] == "false"
    assert [id for id, state in lucky.states.items() if state == "mine"] == ["c-6-0"]
    assert f"and {lucky.cells['c-6-0']['data-label']}" in lucky.id("answer").text
    assert not is_right_answer(ann, puzzle, "1,0")
    assert ann.get("/learn").id("mistakes")["data-unsolved"] == "1"

    assert start_puzzle(ann, **fields) == puzzle
    assert is_right_answer(ann, puzzle, " 3 , 0 ")
    proof = ann.post(f"{puzzle}/answer", cell="3,0")
    assert proof.cells["c-3-0"]["data-label"] in proof.id("answer").all("proof-steps")[0].text
    page = ann.get("/learn")
    assert page.id("mistakes")["data-unsolved"] == "0"
    assert (page.id("puzzle-solved").text, page.id("puzzle-streak").text) == ("1", "0")


@pytest.mark.both_databases
def test_a_retry_lists_an_inherited_mistake_once(ann, clock):
    def listed_after_review(game):
        ann.post(f"{game}/review")
        rows = ann.get("/learn").id("mistakes").all("li")
        return [(row["data-game"], row["data-move"]) for row in rows]

    lost = ann.start(board=BOARD, moves="reveal:0,0 reveal:2,0 reveal:6,0 reveal:1,0")
    clock.advance(1)
    retry = ann.client.post(f"{lost}/retry").location
    ann.post(f"{retry}/moves", moves="reveal:3,0 reveal:1,0")
    assert (get_game_id(retry), "3") in listed_after_review(retry)
    assert [game for game, move in listed_after_review(lost) if move == "3"] == [get_game_id(lost)]


def test_the_list_reads_one_page_of_games(ann, monkeypatch):
    monkeypatch.setattr("web.puzzles.mistakes.GAMES_A_PAGE", 1)
    games = [make_mistake(ann)["game"] for _ in range(2)]
    for page, game in enumerate(reversed(games), 1):
        listed = ann.get("/puzzles/mistakes", page=page).id("mistakes")
        assert [row["data-game"] for row in listed.all("li")] == [game]
        assert ("In older games" in listed.text) == (page == 1)


@pytest.mark.both_databases
def test_first_tries_move_the_streak_and_the_grade(ann, monkeypatch):
    monkeypatch.setattr("web.puzzles.views.Random", lambda: Random(1))
    cell = shown_answer(ann, first := start_puzzle(ann))
    assert is_right_answer(ann, first, cell)
    assert ann.get("/learn").id("puzzle-streak").text == "0"
    for _ in range(3):
        assert is_right_answer(ann, start_puzzle(ann), cell)
    assert ann.get("/learn").id("puzzle-streak").text == "3"
    assert ann.get(start_puzzle(ann)).id("puzzle")["data-grade"] == "2"
    chosen = ann.get(start_puzzle(ann, grade=" 1", variant="Knight")).id("puzzle")
    assert (chosen["data-grade"], chosen["data-variant"]) == ("1", "knight")


@pytest.mark.both_databases
def test_refusals_name_their_cause(ann, bob):
    fields = make_mistake(ann)
    puzzle, unfinished = (
        start_puzzle(ann, **fields),
        get_game_id(ann.start(board=BOARD, moves="reveal:0,0")),
    )
    for status, cause, sent in [
        (400, "from 1 to 4", {"grade": "5"}),
        (400, "bishop", {"variant": "bishop"}),
        (400, "needs its game", {"move": "3"}),
        (400, "from 1 to 3", fields | {"move": "4"}),
        (409, "No cell was provably safe", fields | {"move": "1"}),
        (409, "isn’t over", {"game": unfinished, "move": "1"}),
    ]:
        assert cause in ann.post("/puzzles", status, **sent).text
    for cell, cause in ("", "not a cell"), ("7,0", "off the board"), ("0,0", "open already"):
        assert cause in ann.post(f"{puzzle}/answer", 400, cell=cell).text
    ann.get("/puzzles/%00", 404)
    bob.post("/puzzles", 404, **fields)
    bob.get(puzzle, 404)
    for action in "answer", "solution":
        bob.post(f"{puzzle}/{action}", 404, cell="3,0")
    assert bob.get("/learn").id("mistakes")["data-unsolved"] == "0"


@pytest.mark.both_databases
def test_pruning_and_deleting_take_puzzles_along(ann, clock):
    assert is_right_answer(ann, start_puzzle(ann, **make_mistake(ann)), "3,0")
    start_puzzle(ann)
    clock.advance(91 * 86400)
    kept = [start_puzzle(ann, **make_mistake(ann)), start_puzzle(ann)]
    with ann.app.app_context():
        prune(days=90)
    assert count_rows(ann.app, PuzzleRecord) == len([ann.get(puzzle) for puzzle in kept])
    assert ann.get("/learn").id("puzzle-solved").text == "1"

    ann.client.post("/player/delete", data={"confirm": "on"})
    assert [
        count_rows(ann.app, table) for table in (PuzzleRecord, PuzzleProgress, LessonProgress)
    ] == [0] * 3


def test_the_statistics_offer_practice_only_while_there_is_a_mistake_to_solve(ann):
    def is_offered():
        page = ann.get("/stats")
        assert "1 was a mistake" in page.text
        return "/puzzles/mistakes" in [link["href"] for link in page.all("a")]

    fields = make_mistake(ann)
    assert is_offered()
    assert is_right_answer(ann, start_puzzle(ann, **fields), "3,0")
    assert not is_offered()


def test_a_puzzle_whose_answer_was_shown_is_never_solved(ann):
    for puzzle in start_puzzle(ann), start_puzzle(ann, **make_mistake(ann)):
        cell = shown_answer(ann.new_tab(), puzzle)
        ann.get(puzzle)
        assert "doesn’t count" in ann.post(f"{puzzle}/answer", cell=cell).text
    page = ann.get("/learn")
    assert (page.id("puzzle-solved").text, page.id("mistakes")["data-unsolved"]) == ("0", "1")


@pytest.mark.both_databases
def test_a_mistake_is_asked_anew_a_day_after_its_answer_was_shown(ann, clock):
    fields = make_mistake(ann)
    puzzle = start_puzzle(ann, **fields)
    clock.advance(2 * 86400)
    assert shown_answer(ann, puzzle) == "3,0"
    assert start_puzzle(ann, **fields) == puzzle
    clock.advance(86400)
    assert is_right_answer(ann, start_puzzle(ann, **fields), "3,0")
    assert ann.get("/learn").id("mistakes")["data-unsolved"] == "0"


@pytest.mark.both_databases
def test_the_moves_of_an_imported_replay_are_no_mistakes_of_ones_own(ann, bob, clock):
    theirs = bob.start(board=BOARD, moves="reveal:0,0 reveal:2,0 reveal:6,0 reveal:1,0")
    game = import_game(ann, download_file(bob, theirs))
    clock.advance(1)
    retry = ann.client.post(f"{game}/retry").location
    ann.move(retry, "reveal:1,0")
    ann.post(f"{game}/review")
    listed = ann.get("/learn").id("mistakes")
    assert (listed["data-unsolved"], listed.id("missed-most")) == ("0", None)
    ann.post(f"{retry}/review")
    rows = ann.get("/learn").id("mistakes").all("li")
    assert [(row["data-game"], row["data-move"]) for row in rows] == [(get_game_id(retry), "4")]


@pytest.mark.parametrize("blunder", ["reveal:1,0", "flag:3,0 chord:2,0"])
def test_the_mine_that_was_hit_has_no_flag(ann, blunder):
    game = ann.start(board=BOARD, moves=f"reveal:0,0 reveal:2,0 {blunder}")
    puzzle = start_puzzle(ann, game=get_game_id(game), move=2 + len(blunder.split()))
    assert ann.get(puzzle).states["c-1-0"] == "covered"
    assert "is a mine in every layout" in ann.post(f"{puzzle}/answer", cell="1,0").text


def test_the_answers_address_shows_it_again_but_never_gives_it_away(ann):
    puzzle = start_puzzle(ann, **make_mistake(ann))
    assert ann.client.get(f"{puzzle}/solution").location == puzzle
    shown = ann.post(f"{puzzle}/solution").id("solution").text
    assert ann.get(f"{puzzle}/solution").id("solution").text == shown
