"""The side panel's figures for today, and a game's comparison with its original."""

import pytest

from tests.support.markup import parse
from tests.support.player import HTMX, delete_data, get_game_id

pytestmark = pytest.mark.both_databases


def today(player, **settings):
    figures = player.client.get("/new/record", query_string=settings, headers=HTMX).text
    return [each.all("dd")[0].text for each in parse(figures).all("div", "data-figure")]


def test_today_counts_this_level_alone_and_a_streak_outlasts_midnight(ann, clock):
    ann.win(50)
    clock.advance(86400)
    ann.win(10)
    ann.lose(ann.start(level="expert", moves="reveal:4,4"))
    ann.win(15)
    assert today(ann, level="beginner") == ["2", "2", "12.50 s", "3"]
    assert today(ann, level="expert") == ["1", "0", "–", "0"]


def test_a_game_in_play_ends_the_streak_only_once_it_is_left(ann):
    ann.win(10)
    game = ann.start(moves="reveal:4,4")
    assert today(ann) == ["1", "1", "10.00 s", "1"]
    ann.client.set_cookie("abandoned", get_game_id(game))
    assert today(ann) == ["2", "1", "10.00 s", "0"]


def test_a_game_on_anothers_board_is_set_beside_the_original_while_that_exists(ann, bob, clock):
    original = ann.win(10)
    copy = bob.start(board_of=get_game_id(original), moves="reveal:4,4")
    again = bob.start(again=get_game_id(copy), moves="reveal:4,4")
    clock.advance(7)
    rows = bob.finish(again).id("comparison").all("tr", "data-ms")
    assert [row["data-ms"] for row in rows] == ["7000", "10000"]
    assert rows[1]["data-clicks"] == str(ann.load_game(original).moves)
    delete_data(ann)
    assert bob.get(again).id("comparison") is None
