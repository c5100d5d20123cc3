import json

import pytest

from game.variants import VARIANTS
from tests.support.markup import parse
from tests.support.player import HTMX, THREE_MINES
from web.i18n import Catalogue
from web.rendering.js_messages import NEIGHBOURS


def speaking(player, header):
    player.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = header
    return player


def language_of(player):
    return player.get("/").all("html")[0]["lang"]


def switch(player, referer, language="nb"):
    return player.client.post(
        "/language", data={"language": language}, headers={"Referer": referer}
    )


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("nb-NO,nb;q=0.9,en;q=0.8", "nb"),
        ("nn", "nb"),
        ("NO", "nb"),
        ("en;q=0.5,nb;q=0.8", "nb"),
        ("nb;q=0.5,en-US", "en"),
        ("de,nn-NO;q=0.1", "nb"),
        ("nb;q=0", "en"),
        ("de", "en"),
        (";;q=,", "en"),
    ],
)
def test_the_header_chooses(ann, header, code):
    assert language_of(speaking(ann, header)) == code


def test_a_constant_in_a_template_is_not_kept_in_the_first_readers_language(ann):
    for header, title in [("en", "Custom"), ("nb", "Egendefinert"), ("en", "Custom")]:
        assert f">{title}</option>" in speaking(ann, header).client.get("/").text


def test_without_a_header_or_a_known_cookie_it_is_english(ann):
    assert language_of(ann) == "en"
    ann.client.set_cookie("language", "xx")
    assert language_of(ann) == "en"


@pytest.mark.parametrize(("header", "chosen"), [("en", "nb"), ("nb", "en")])
def test_the_switch_outweighs_the_header(ann, header, chosen):
    (button,) = speaking(ann, header).get("/help").id("language").all("button")
    assert (button["lang"], button.text) == (chosen, {"nb": "Norsk", "en": "English"}[chosen])
    assert "Max-Age" in switch(ann, "", button["value"]).headers["Set-Cookie"]
    assert language_of(ann) == chosen


@pytest.mark.parametrize(
    ("referer", "way_back"),
    [
        ("http://localhost/scores?level=expert", "/scores?level=expert"),
        ("http://elsewhere.example/scores", "/"),
        ("http://localhost//help", "/"),
        ("http://localhost/player/delete", "/"),
        ("http://localhost/nowhere", "/"),
        ("http://[", "/"),
        ("", "/"),
    ],
)
def test_the_switch_leads_back_to_a_page_of_this_site(ann, referer, way_back):
    response = switch(ann, referer)
    assert (response.status_code, response.location) == (303, way_back)


def test_htmx_is_told_to_refresh(ann):
    assert ann.send("/language", language="nb").headers["HX-Refresh"] == "true"
    assert language_of(ann) == "nb"


@pytest.mark.parametrize("value", ["", "klingon"])
def test_an_unknown_language_is_refused(ann, value):
    assert "en, nb" in ann.post("/language", 400, language=value).text
    assert ann.client.get_cookie("language") is None


def test_pages_and_moves_say_what_they_vary_by(ann):
    game = ann.start(board=THREE_MINES)
    move = ann.client.post(f"{game}/moves", data={"moves": "flag:0,0"}, headers=HTMX)
    for response in (ann.client.get("/"), move):
        assert {"accept-language", "cookie"} <= response.vary.as_set()


def test_two_players_in_turn_each_get_their_own_words(ann, bob):
    names = {ann: "flag, row 2, column 1", speaking(bob, "nb"): "flagg, rad 2, kolonne 1"}
    copied = {ann: "Copied", bob: "Kopiert"}
    for player in (ann, bob, ann, bob):
        answer = player.move(player.start(board=THREE_MINES), "flag:0,1")
        assert answer.id("c-0-1")["aria-label"] == names[player]
        assert json.loads(player.get("/").id("phrases").text)["copied"] == copied[player]


def test_a_language_may_name_the_column_first(app, ann, monkeypatch):
    class ColumnFirst(Catalogue):
        def gettext(self, text):
            return text.replace("row %(row)s, column %(column)s", "x %(column)s, y %(row)s")

    monkeypatch.setitem(app.extensions["languages"], "de", ColumnFirst("de"))
    page = speaking(ann, "de").get("/")
    assert page.id("c-4-1")["aria-label"] == "covered, x 5, y 2"
    assert json.loads(page.id("phrases").text)["cell"] == "{what}, x {column}, y {row}"


def test_a_one_cell_answer_is_small_in_norwegian(ann):
    game = speaking(ann, "nb").start(board="/".join(["-.*." * 25] * 100), variant="knight-negative")
    answer = ann.send(f"{game}/moves", moves="reveal:99,99")
    assert "rad 100, kolonne 100" in parse(answer.text).id("announce").text
    assert len(answer.data) <= 1000


def test_every_step_to_a_neighbour_can_be_read_out():
    steps = {step for variant in VARIANTS.values() for step in variant.neighbourhood.steps}
    assert {f"{across},{down}" for across, down in steps} == set(NEIGHBOURS)


def test_a_pause_is_announced_in_norwegian(ann):
    game = speaking(ann, "nb").start(board=THREE_MINES, moves="reveal:1,0")
    assert ann.post(f"{game}/pause").id("announce").text == "satt på pause"
