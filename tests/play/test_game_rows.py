import pytest
from flask import template_rendered

from game.layout import Layout
from game.rules import Game
from models import GameRecord
from tests.support.player import THREE_MINES, get_game_id


def test_a_game_knows_its_source(ann):
    dealt, given = ann.win(), ann.start(board=THREE_MINES)
    daily = ann.client.post("/daily").location
    copies = ann.start(board_of=get_game_id(dealt)), ann.start(again=get_game_id(given))
    sources = [ann.load_game(game).source for game in (dealt, daily, given, *copies)]
    assert sources == ["dealt", "daily", "given", "given", "given"]


@pytest.mark.parametrize(
    ("fields", "unranked"),
    [({}, None), ({"level": "custom"}, "custom"), ({"board": "*."}, "given")],
)
def test_a_page_says_whether_the_next_game_is_ranked(ann, fields, unranked):
    game = ann.get(ann.start(**fields)).id("game")
    assert game.attributes.get("data-next-unranked") == unranked


def reachable(value, seen):
    if id(value) in seen or callable(value):
        return
    seen[id(value)] = value
    yield value
    if isinstance(value, dict):
        parts = value.values()
    elif isinstance(value, list | tuple):
        parts = value
    else:
        parts = getattr(value, "__dict__", {}).values()
    for part in parts:
        yield from reachable(part, seen)


@pytest.mark.usefixtures("unhurried")
def test_templates_get_no_layout_before_the_end(app, ann):
    given = []

    def note(_app, template, context):
        own = {name: v for name, v in context.items() if name not in ("request", "g", "session")}
        given.extend(reachable(own, {}))

    daily = ann.client.post("/daily").location
    game = ann.start(level="expert", moves="reveal:4,4")
    with template_rendered.connected_to(note, app):
        for url in ("/", game, daily, "/daily", "/stats", "/new?board=*."):
            ann.get(url)
        ann.move(game, "flag:0,0")
        for action in ("hint", "pause", "resume"):
            ann.post(f"{game}/{action}")
        ann.client.post(f"{game}/hint")
    layouts = {ann.load_game(each).layout for each in (game, daily)}
    assert any(isinstance(value, bytes) for value in given)  # The search reaches into the view.
    assert not [value for value in given if isinstance(value, GameRecord | Game | Layout)]
    assert layouts.isdisjoint(value for value in given if isinstance(value, str))
