"""Every word that a visitor meets comes from a catalogue."""

import re

import pytest
from flask import request
from werkzeug import test

from tests.support import pseudo_language, tour
from tests.support.apps import running_app
from tests.support.markup import parse
from tests.support.player import Player
from tests.support.tour.requests import MACHINE_WORDS
from web import i18n
from web.config import ROOT

WITHOUT_WORDS = {
    "asset",
    "board_size",
    "site.health",
    "site.robots",
    "puzzles.index",
    "admin.download_saved",
}
VERDICTS = {"first", "safe", "forced-guess", "needless-guess", "blunder"}
SENTENCE = re.compile(r"\b[A-Z][a-z’]+(?: [a-z’]+\b|[.…!](?!\w))|\b\w+(?: [a-z’]+){2}\b")
STRING = re.compile(r"""//.*|/\*[\s\S]*?\*/|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`)""")


@pytest.fixture
def greek_app(tmp_path, monkeypatch):
    pseudo_language.write_catalogue(tmp_path)
    monkeypatch.setattr(i18n, "FOLDER", tmp_path)
    with running_app(DATABASE_URL=f"sqlite:///{tmp_path / 'db'}", RATELIMIT_ENABLED=True) as app:
        yield app


def visitor(app):
    player = Player(app)
    player.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = pseudo_language.CODE
    return player


def english_in(response):
    if response.mimetype == "text/html":
        machine_words = MACHINE_WORDS if response.status_code >= 400 else ()
        return pseudo_language.find_english(response.text, machine_words)
    if response.mimetype == "application/manifest+json":
        manifest = response.json
        assert manifest["lang"] == pseudo_language.CODE
        texts = [manifest["description"], *(each["name"] for each in manifest["shortcuts"])]
        return {("manifest", text) for text in texts if pseudo_language.is_english(text)}
    return {
        ("JSON", text)
        for text in pseudo_language.list_strings(response.json)
        if SENTENCE.search(text)
    }


@pytest.mark.usefixtures("unhurried")
@pytest.mark.slow
def test_a_tour_of_everything_meets_no_english(greek_app, clock):
    answers = []

    @greek_app.after_request
    def keep(response):
        shown = test.TestResponse(
            [response.data], response.status, response.headers.copy(), request
        )
        answers.append((request.endpoint, request.method, shown))
        return response

    for stop in tour.STOPS:
        with pytest.MonkeyPatch.context() as patch:
            players = {name: visitor(greek_app) for name in ("ann", "bob", "cat")}
            stop(**players, clock=clock, patch=patch)

    drawn = [(endpoint, answer) for endpoint, _, answer in answers if answer.status_code != 303]
    distinct = {answer.data: (endpoint, answer) for endpoint, answer in drawn}.values()
    left = {found: endpoint for endpoint, answer in distinct for found in english_in(answer)}
    assert not left, "\n".join(f"{at} {place}: {text[:200]}" for (place, text), at in left.items())

    advice = "Add a visit to tests/support/tour/."
    loaded = {template.name for template in greek_app.jinja_env.cache.values()}
    assert set(greek_app.jinja_env.list_templates()) - loaded == set(), advice
    routes = {rule.endpoint for rule in greek_app.url_map.iter_rules() if "GET" in rule.methods}
    visited = {endpoint for endpoint, answer in drawn if answer.status_code == 200}
    assert routes - visited - WITHOUT_WORDS - {"static"} == set(), advice
    reviews = (parse(answer.text) for endpoint, answer in distinct if endpoint == "replay.review")
    judged = {move["data-verdict"] for each in reviews for move in each.all(having="data-verdict")}
    assert judged >= VERDICTS


@pytest.mark.parametrize(
    "html",
    [
        "<p>Πλαυ <b>now</b></p>",
        '<p aria-label="Play"></p>',
        '<p title="Play"></p>',
        '<img alt="Play">',
        '<input placeholder="Play">',
        '<meta name="description" content="Play">',
        '<p data-anything="Play"></p>',
        """<p data-words='{"play": ["Play"]}'></p>""",
    ],
)
def test_english_is_found_wherever_it_stands(html):
    assert len(pseudo_language.find_english(html)) == 1
    assert pseudo_language.find_english(re.sub("Play|now", "Πλαυ", html)) == set()


def sentences_in(source):
    texts = (re.sub(r"\$\{[^}]*\}", "0", text) for text in STRING.findall(source))
    return [text for text in texts if SENTENCE.search(text)]


def words_in_style(source):
    contents = re.findall(r"(?<![\w-])content:([^;]*);", source)
    return [
        text for each in contents for text in STRING.findall(each) if re.search("[A-Za-z]", text)
    ]


def test_scripts_and_style_sheets_hold_no_sentence():
    static = ROOT / "static"
    found = {
        file.relative_to(static).as_posix(): search(file.read_text("utf-8"))
        for pattern, search in [("js/**/*.js", sentences_in), ("css/**/*.css", words_in_style)]
        for file in static.glob(pattern)
    }
    assert {"js/shared/notice.js", "css/shared/board.css"} <= set(found)
    assert {name: texts for name, texts in found.items() if texts} == {}


def test_a_sentence_in_a_script_or_style_sheet_is_found():
    script = 'say("Try again"); // "Not this"\nsay(`${count} mines left`, "Copied.", "ArrowUp");'
    assert sentences_in(script) == ['"Try again"', "`0 mines left`", '"Copied."']
    assert words_in_style('a { content: "Paused"; } b { content: "?"; }') == ['"Paused"']
