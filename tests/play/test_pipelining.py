"""Requests that carry the earlier batches which have no answer yet."""

from itertools import permutations

import pytest

from models import GameRecord
from tests.support.database import count_rows
from tests.support.markup import parse
from tests.support.player import THREE_MINES

CLICKS = [("a", "flag:0,0"), ("b", "unmark:0,0"), ("c", "question:0,0 reveal:1,0")]


def request(number):
    earlier = ";".join(f"{batch}={moves}" for batch, moves in CLICKS[:number])
    return {"batch": CLICKS[number][0], "moves": CLICKS[number][1], "earlier": earlier, "since": 0}


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_each_batch_is_played_once_and_in_order(ann, order):
    game = ann.start(board=THREE_MINES)
    for number in order * 2:
        ann.post(f"{game}/moves", **request(number))
    page = ann.get(game)
    assert (page.status, page.states["c-0-0"]) == (("playing", 4), "question")


def test_an_answer_says_which_moves_it_spans(ann):
    game = ann.start(board=THREE_MINES)
    answers = [ann.send(f"{game}/moves", **request(number)) for number in (0, 2, 1)]
    assert [answer.headers["Moves-Span"] for answer in answers] == ["0-1", "1-4", "0-4"]
    assert [len(parse(answer.text).cells) for answer in answers] == [1, 2, 15]


def test_the_oldest_batch_names_a_new_game(app, ann):
    answers = [ann.send("/games", board=THREE_MINES, **request(number)) for number in (2, 0, 1)]
    [game] = {answer.headers["HX-Push-Url"] for answer in answers}
    assert (ann.get(game).status, count_rows(app, GameRecord)) == (("playing", 4), 1)


@pytest.mark.both_databases
def test_a_batch_that_was_passed_over_is_not_played_late(ann):
    game = ann.start(board=THREE_MINES)
    ann.move(game, "reveal:1,0", batch="b")
    assert ann.move(game, "reveal:1,0", batch="b", earlier="a=reveal:0,0").status == ("playing", 1)


def test_batches_after_the_end_are_ignored(ann):
    game = ann.start(board=THREE_MINES)
    assert ann.move(game, "flag:2,0", earlier=" a = Reveal:0,0 ; ").status == ("lost", 1)
    assert ann.get(f"{game}/replay").status == ("lost", 1)


@pytest.mark.parametrize(
    ("earlier", "cause"),
    [
        ("flag:0,0", "Write each earlier batch"),
        ("=flag:0,0", "letters and digits"),
        ("a=flag:0,0;b=flag:9,9", "off the board"),
        ("a=" + "flag:0,0 " * 200, "this one has 201"),
        (";".join(f"{n}=flag:0,0" for n in range(8)), "up to 7 earlier"),
    ],
)
def test_a_bad_earlier_batch_changes_nothing(ann, earlier, cause):
    game = ann.start(board=THREE_MINES)
    assert cause in ann.move(game, "flag:2,0", 400, earlier=earlier).text
    assert ann.get(game).status == ("ready", 0)
