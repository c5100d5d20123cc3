import re

import pytest

from models import GameRecord
from tests.web.player import HTMX, THREE_MINES, count, id_of


def test_an_unfinished_game_is_its_owners_alone(ann, bob):
    game = ann.start(board=THREE_MINES, moves="reveal:1,0")
    bob.get(game, 404)
    bob.get(f"{game}/board", 404)
    bob.move(game, "reveal:0,0", 404)
    bob.post("/player", 404, name="Bob", game=id_of(game))
    assert ann.get(game).status == ("playing", 1)


def test_anyone_can_see_a_finished_game_but_not_name_it(ann, bob):
    page = bob.get(ann.win())
    assert page.status[0] == "won"
    assert page.id("name") is None


def test_no_answer_depends_on_where_the_hidden_mines_are(ann):
    def seen(board):
        game = ann.start(board=board)
        moves = {"moves": "reveal:1,0 flag:3,2 chord:1,0", "since": "9"}
        answer = ann.client.post(f"{game}/moves", data=moves, headers=HTMX)
        return (answer.text + ann.client.get(game).text).replace(id_of(game), "")

    assert seen("*..../...../...**") == seen("....*/.*.../*....")


def test_only_a_hash_of_the_cookie_is_stored(ann):
    record = ann.stored(ann.start())
    assert record.player_id not in ann.client.get_cookie("player").value


def test_a_spoiled_cookie_is_replaced(ann):
    ann.client.set_cookie("player", "short")
    ann.get("/")
    assert len(ann.client.get_cookie("player").value) == 64


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Origin": "http://localhost"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-origin"}, 303),
        ({"Origin": "http://localhost"}, 303),
    ],
)
def test_cross_site_posts_are_refused(ann, headers, status):
    assert ann.client.post("/games", headers=headers).status_code == status


def test_an_oversized_body_is_refused(app, ann):
    assert "up to 64 KB" in ann.post("/games", 413, board="." * 70_000).text
    assert count(app, GameRecord) == 0


@pytest.mark.parametrize("url", ["/games/%00", "/games/" + "0" * 24, "/nowhere", "/static/x.js"])
def test_what_is_not_there_gets_a_page_with_a_way_back(ann, url):
    assert "Back to the game" in ann.get(url, 404).text


def test_a_wrong_method_is_told_the_right_one(ann):
    assert "allows only OPTIONS, POST" in ann.get("/games", 405).text


def test_refusals_quote_input_as_text(ann):
    answer = ann.post("/games", 400, level="<script>x</script>")
    assert "<script>x</script>" in answer.text
    assert answer.all("script") == []


def test_static_files_are_compressed_and_cached_under_hashed_addresses(ann):
    urls = re.findall(r'(?:href|src)="(/static/[^"]+)"', ann.client.get("/").text)
    assert len(urls) > 10
    for url in urls:
        assert re.match(r"/static/[0-9a-f]{12}/", url)
        assert "immutable" in ann.client.get(url).headers["Cache-Control"]
    script = next(url for url in urls if "htmx" in url)
    response = ann.client.get(script, headers={"Accept-Encoding": "gzip"})
    assert (response.mimetype, response.content_encoding) == ("text/javascript", "gzip")
    stale = re.sub(r"[0-9a-f]{12}", "0" * 12, script)
    assert ann.client.get(stale).headers["Cache-Control"] == "no-store"
