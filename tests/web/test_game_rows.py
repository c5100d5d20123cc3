import pytest
from flask import template_rendered

from game.layout import Layout
from game.rules import Game
from game.sources import Source, Unranked
from game.view import State
from models import GameRecord, db
from tests.web.player import THREE_MINES, id_of
from web.store import games

CHOICES = {"source": Source.DAILY, "unranked": Unranked.LATE, "state": State.PAUSED}
COLUMNS = [column for column in GameRecord.__table__.columns if not column.primary_key]


def as_player(app, player):
    cookie = player.client.get_cookie("player").value
    return app.test_request_context(headers={"Cookie": f"player={cookie}"})


def test_every_column_survives_a_save(app, ann, bob):
    game, other_player = ann.start(), bob.stored(bob.start()).player_id
    by_type = {int: 1234, str: "changed", bool: True}
    choices = {**CHOICES, "player_id": other_player}
    wanted = {c.name: choices.get(c.name) or by_type[c.type.python_type] for c in COLUMNS}
    with as_player(app, ann), games.changing(id_of(game)) as record:
        for name, value in wanted.items():
            assert getattr(record, name) != value
            setattr(record, name, value)
    assert {name: getattr(ann.stored(game), name) for name in wanted} == wanted


def test_the_latest_game_is_loaded_like_any_other(app, ann):
    game = ann.start()
    with as_player(app, ann):
        latest, found = games.latest_game(), games.find(id_of(game))
        assert latest not in db.session
        names = [column.name for column in COLUMNS]
        assert latest.row(names) == found.row(names)


def test_a_game_knows_its_source(ann):
    dealt, given = ann.win(), ann.start(board=THREE_MINES)
    daily = ann.client.post("/daily").location
    copies = ann.start(board_of=id_of(dealt)), ann.start(again=id_of(given))
    sources = [ann.stored(game).source for game in (dealt, daily, given, *copies)]
    assert sources == ["dealt", "daily", "given", "given", "given"]


@pytest.mark.parametrize(
    ("fields", "unranked"),
    [({}, None), ({"level": "custom"}, "custom"), ({"board": "*."}, "given")],
)
def test_a_page_says_whether_the_next_game_is_ranked(ann, fields, unranked):
    stage = ann.get(ann.start(**fields)).id("game")
    assert stage.attributes.get("data-next-unranked") == unranked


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
    layouts = {ann.stored(each).layout for each in (game, daily)}
    assert any(isinstance(value, bytes) for value in given)  # The search reaches into the view.
    assert not [value for value in given if isinstance(value, GameRecord | Game | Layout)]
    assert layouts.isdisjoint(value for value in given if isinstance(value, str))
