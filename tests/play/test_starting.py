import pytest

from models import GameRecord, Player
from tests.support.database import count_rows
from tests.support.markup import parse
from tests.support.player import HTMX, THREE_MINES, get_game_id


@pytest.mark.both_databases
def test_a_first_visit_shows_a_covered_board_and_writes_nothing(app, ann):
    page = ann.get("/")
    assert list(page.states.values()) == ["covered"] * 81
    assert (page.status, page.id("flags-left").text, page.id("clock").text) == (
        ("ready", 0),
        "10",
        "0",
    )
    assert ann.client.get_cookie("player")
    for url in ("/scores", "/new?level=expert", "/healthz"):
        ann.get(url)
    assert count_rows(app, Player) == count_rows(app, GameRecord) == 0


def test_each_level_is_offered_with_its_size_and_mines(ann):
    assert {option.text for option in ann.get("/").id("level").all("option")} >= {
        "Beginner · 9 × 9 · 10 mines",
        "Intermediate · 16 × 16 · 25 mines",
        "Advanced · 16 × 16 · 40 mines",
        "Expert · 30 × 16 · 99 mines",
    }


@pytest.mark.parametrize(
    ("level", "cells", "mines"),
    [("", 81, 10), ("intermediate", 256, 25), ("advanced", 256, 40), (" Expert ", 480, 99)],
)
def test_a_level_starts(ann, level, cells, mines):
    page = ann.get(ann.start(level=level))
    assert (len(page.cells), page.id("flags-left").text) == (cells, str(mines))


def test_home_resumes_an_unfinished_game_and_else_keeps_the_settings(ann):
    game = ann.start(level="expert", moves="reveal:4,4")
    assert ann.get("/").status == ("playing", 1)
    ann.lose(game)
    ann.start(board="*.", moves="reveal:1,0")
    assert list(ann.get("/").states.values()) == ["covered"] * 480


def test_a_first_click_is_one_request_and_can_be_repeated(app, ann, bob):
    def click(player):
        fields = {"moves": "reveal:4,4", "batch": "abc"}
        return player.client.post("/games", data=fields, headers=HTMX)

    first, again, other = click(ann), click(ann), click(bob)
    assert (
        first.headers["HX-Push-Url"] == again.headers["HX-Push-Url"] != other.headers["HX-Push-Url"]
    )
    assert parse(first.text).states["c-4-4"] == parse(again.text).states["c-4-4"] == "open"
    assert parse(again.text).status == ("playing", 1)
    assert count_rows(app, GameRecord) == 2


def test_a_given_board_is_played_as_it_is(ann):
    game = ann.start(board="*..\r\n...\r\n", start="2, 1")
    assert [cell["id"] for cell in ann.get(game).all(having="data-start")] == ["c-2-1"]
    assert "data-start" not in ann.move(game, "reveal:2,1").cells["c-2-1"]
    assert ann.move(game, "reveal:0,0").status == ("lost", 2)


def test_only_a_given_board_can_be_started_again(ann, bob):
    given, dealt = ann.start(board=THREE_MINES), ann.start(moves="reveal:0,0")
    assert ann.load_game(ann.start(again=get_game_id(given))).layout == THREE_MINES.replace("/", "")
    bob.post("/games", 404, again=get_game_id(given))
    ann.post("/games", 409, again=get_game_id(dealt))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"level": "hard"}, "Unknown level “hard”. Choose one of: beginner"),
        ({"variant": "hex"}, "Unknown variant “hex”"),
        ({"board": "*../.."}, "same length"),
        ({"board": "*.", "start": "2,0"}, "off the board"),
        ({"board": "*.", "start": "here"}, "not a cell"),
        ({"moves": "reveal:9,0"}, "off the board"),
        ({"batch": "no spaces"}, "32 letters and digits"),
    ],
)
def test_a_bad_start_names_its_cause_and_makes_no_game(app, ann, fields, cause):
    assert cause in ann.post("/games", 400, **fields).text
    assert count_rows(app, GameRecord) == count_rows(app, Player) == 0
