import hashlib
import hmac
import re

import pytest
from werkzeug.test import create_environ, run_wsgi_app

from models import GameRecord
from tests.support.database import count_rows
from tests.support.player import HTMX, THREE_MINES, Player, get_game_id


def test_an_unfinished_game_is_its_owners_alone(ann, bob):
    game = ann.start(board=THREE_MINES, moves="reveal:1,0")
    bob.get(game, 404)
    bob.get(f"{game}/board", 404)
    bob.post(f"{game}/resume", 404)
    bob.move(game, "reveal:0,0", 404)
    bob.post("/player", 404, name="Bob", game=get_game_id(game))
    assert ann.get(game).status == ("playing", 1)


def test_anyone_can_see_a_finished_game_but_not_name_it(ann, bob):
    page = bob.get(ann.win())
    assert page.status[0] == "won"
    assert page.id("name") is None


def test_only_its_owner_can_name_a_finished_game(ann, bob):
    bob.post("/player", 404, name="Bob", game=get_game_id(ann.win()))
    assert bob.scores() == [("Anonymous", 10)]


def test_no_answer_depends_on_where_the_hidden_mines_are(ann):
    def seen(board):
        game = ann.start(board=board)
        moves = {"moves": "reveal:1,0 flag:3,2 chord:1,0", "since": "9"}
        answer = ann.client.post(f"{game}/moves", data=moves, headers=HTMX)
        return (answer.text + ann.client.get(game).text).replace(get_game_id(game), "")

    assert seen("*..../...../...**") == seen("....*/.*.../*....")


def test_only_a_hash_of_the_cookie_is_stored(ann):
    record = ann.load_game(ann.start())
    cookie = ann.client.get_cookie("player").value
    assert record.player_id not in cookie
    assert record.player_id == hashlib.sha256(cookie.encode()).hexdigest()[:32]


def test_a_games_id_is_made_from_the_cookie_and_not_from_what_is_stored(ann):
    game = ann.start(batch="one")
    cookie = ann.client.get_cookie("player").value
    assert get_game_id(game) == hmac.new(cookie.encode(), b"batch one", "sha256").hexdigest()[:24]


@pytest.mark.parametrize("spoiled", ["short", "a" * 65, "z" * 64])
def test_a_spoiled_cookie_is_replaced(ann, spoiled):
    ann.client.set_cookie("player", spoiled)
    ann.get("/")
    assert re.fullmatch(r"[0-9a-f]{64}", ann.client.get_cookie("player").value)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Origin": "http://localhost"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://localhost.elsewhere.example"}, 403),
        ({"Origin": "http://localhost:8000"}, 403),
        ({"Origin": "https://localhost"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-origin"}, 303),
        ({"Origin": "http://localhost"}, 303),
    ],
)
def test_cross_site_posts_are_refused(ann, headers, status):
    assert ann.client.post("/games", headers=headers).status_code == status


def test_an_oversized_body_is_refused(app, ann):
    assert "up to 64 KB" in ann.post("/games", 413, board="." * 70_000).text
    assert count_rows(app, GameRecord) == 0


def test_the_body_limit_is_exact_even_where_no_form_is_read(ann):
    pause = ann.start(board=THREE_MINES, moves="reveal:1,0") + "/pause"
    answers = [ann.client.post(pause, data=b"x" * size) for size in (65_537, 65_536)]
    assert [answer.status_code for answer in answers] == [413, 303]


@pytest.mark.both_databases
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
        headers = ann.client.get(url).headers
        assert "immutable" in headers["Cache-Control"]
        assert "Set-Cookie" not in headers  # A shared cache would hand it to the next visitor.
    script = next(url for url in urls if "htmx" in url)
    response = ann.client.get(script, headers={"Accept-Encoding": "gzip"})
    assert (response.mimetype, response.content_encoding) == ("text/javascript", "gzip")
    stale = re.sub(r"[0-9a-f]{12}", "0" * 12, script)
    assert ann.client.get(stale).headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("host", ["a..b", ".a", "a" * 300, "a." * 150 + "a", "a b", "a:x"])
def test_a_host_that_is_no_name_is_refused(app, host):
    body, status, _ = run_wsgi_app(app, create_environ() | {"HTTP_HOST": host}, buffered=True)
    assert status.startswith("400")
    assert b"not a host name" in b"".join(body)


@pytest.mark.parametrize("host", ["my_pc", "my_pc.lan:8000", "pc.example.", "[::1]:8000"])
def test_every_name_that_a_browser_can_open_may_post(ann, host):
    def status(origin):
        return ann.client.post("/games", headers={"Host": host, "Origin": origin}).status_code

    assert [status(f"http://{host}"), status("http://other_pc"), status("http://")] == [
        303,
        403,
        403,
    ]


def test_a_link_to_share_keeps_a_host_with_an_underscore(ann):
    page = ann.client.post("/player/link", headers={"Host": "my_pc:8000"})
    assert "my_pc:8000/player/join" in page.text


@pytest.mark.parametrize("field", ["no_guess", "variant"])
def test_a_bad_field_beside_a_bad_size_is_named(ann, field):
    assert field in ann.get(f"/new?level=custom&width=1&{field}=x", 400).text.lower()


@pytest.mark.parametrize(
    ("headers", "is_secure"),
    [
        ({"X-Forwarded-Proto": "https"}, True),
        ({"X-Forwarded-Proto": "HTTPS, http"}, True),
        ({"Forwarded": "for=192.0.2.1;proto=https"}, True),
        ({"X-Forwarded-Proto": "http"}, False),
        ({}, False),
    ],
)
def test_a_claim_of_https_is_believed_from_anyone(ann, headers, is_secure):
    answer = ann.client.post("/player/link", headers=headers)
    assert ("Secure" in answer.headers["Set-Cookie"]) == is_secure
    assert ("https://localhost/" in ann.client.get("/", headers=headers).text) == is_secure


@pytest.mark.slow
def test_one_browsers_wrong_race_codes_stop_only_that_browser(make_app):
    app = make_app(RATELIMIT_ENABLED=True)
    race, guesser = Player(app).client.post("/races").location, Player(app)
    answers = [guesser.client.get(f"/races/WRONG{number}").status_code for number in range(300)]
    assert answers == [404] * 10 + [429] * 290
    guesser.get(race, 429)
    Player(app).get(race)
