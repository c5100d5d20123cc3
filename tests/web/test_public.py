"""What keeps the app safe on the open internet."""

import flask
import pytest
from sqlalchemy import func, select

from models import GameRecord, db
from tests.servers import query
from tests.web.operator import run_jobs
from tests.web.player import THREE_MINES, Player, count
from web.core.config import ROOT
from web.core.http import counters, limits


@pytest.mark.parametrize("url", ["/", "/scores", "/help", "/nowhere"])
def test_every_page_has_the_headers_and_renews_the_cookie(ann, url):
    ann.get("/")
    headers = ann.client.get(url).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert (headers["X-Frame-Options"], headers["Referrer-Policy"]) == ("DENY", "same-origin")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["X-Content-Type-Options"], headers["Cache-Control"]) == ("nosniff", "no-store")
    assert headers["Set-Cookie"].endswith("Max-Age=31536000; HttpOnly; Path=/; SameSite=Lax")


@pytest.mark.parametrize(
    ("proxies", "status", "address"),
    [(0, 403, "127.0.0.1"), (1, 303, "203.0.113.2"), (2, 303, "203.0.113.1")],
)
def test_forwarded_headers_count_only_behind_trusted_proxies(make_app, proxies, status, address):
    headers = {
        "X-Forwarded-For": "203.0.113.1, 203.0.113.2",
        "X-Forwarded-Proto": "https",
        "X-Forwarded-Host": "mines.example",
        "Origin": "https://mines.example",
    }
    with make_app(TRUSTED_PROXIES=proxies).test_client() as client:
        response = client.post("/games", headers=headers)
        assert (response.status_code, flask.request.remote_addr) == (status, address)
    if proxies:
        assert response.location.startswith("/games/")
        assert "Secure" in response.headers["Set-Cookie"]
        assert "max-age" in response.headers["Strict-Transport-Security"]


@pytest.fixture(params=["memory://", "memory://the-librarys"])
def limited(request, make_app, monkeypatch):
    """Allows 2 new games to a player and 3 to an address."""
    lowered = limits.BY_ENDPOINT["play.start"]._replace(by_player=2, by_address=3)
    monkeypatch.setitem(limits.BY_ENDPOINT, "play.start", lowered)
    monkeypatch.setattr(counters, "PATIENCE_SECONDS", 60)  # Or a slow moment restarts the counts.
    return make_app(RATELIMIT_ENABLED=True, RATELIMIT_STORAGE_URI=request.param)


def test_a_player_past_a_limit_is_refused_and_no_one_else(limited, clock):
    ann, bob = Player(limited), Player(limited)
    game = ann.start()
    answers = [ann.send("/games") for _ in range(5)]
    assert [answer.status_code for answer in answers] == [200, 429, 429, 429, 429]
    assert "each player may ask for 2" in answers[-1].text
    ann.move(game, "flag:0,0")
    bob.start()
    assert count(limited, GameRecord) == 3
    clock.advance(int(answers[-1].headers["Retry-After"]))
    ann.start()


def test_hints_have_a_limit_of_their_own(limited, monkeypatch):
    lowered = limits.BY_ENDPOINT["play.hint"]._replace(by_player=1)
    monkeypatch.setitem(limits.BY_ENDPOINT, "play.hint", lowered)
    ann = Player(limited)
    game = ann.start(moves="reveal:4,4")
    assert [ann.send(f"{game}/hint").status_code for _ in range(2)] == [200, 429]
    ann.move(game, "flag:0,0")


@pytest.mark.parametrize("address", ["203.0.113.1", "2001:db8::{}"])
def test_dropping_the_cookie_meets_the_limit_of_the_address(limited, address):
    def start(sender):
        return limited.test_client().post("/games", environ_base={"REMOTE_ADDR": sender})

    assert [start(address.format(n)).status_code for n in range(4)] == [303, 303, 303, 429]
    assert start("2001:db8:1::1").status_code == 303


@pytest.fixture
def visitor(make_app, tmp_path):
    """A player who meets the limits as they are shipped."""
    return Player(make_app(DATABASE_URL=f"sqlite:///{tmp_path / 'a'}", RATELIMIT_ENABLED=True))


@pytest.mark.parametrize(
    ("url", "what"),
    [
        pytest.param("/games", "new games", id="play.start"),
        pytest.param("/daily", "new games", id="daily.start"),
        pytest.param("/games/none/retry", "new games", id="play.retry"),
        pytest.param("/games/none/hint", "hints and reviews", id="play.hint"),
        pytest.param("/games/none/review", "hints and reviews", id="replay.review"),
        pytest.param("/games/none/verdict", "hints and reviews", id="replay.verdict"),
    ],
)
def test_costly_requests_have_an_allowance_of_a_hundred(visitor, url, what):
    assert 429 not in {visitor.send(url).status_code for _ in range(100)}
    assert f"Too many {what}: each player may ask for 100 " in visitor.post(url, 429).text
    visitor.get("/")


def test_other_requests_end_at_500_but_for_files_and_the_health_check(visitor):
    style = visitor.get("/").all("link", "href")[0]["href"]
    assert {visitor.client.get("/robots.txt").status_code for _ in range(499)} == {200}
    assert "Too many requests: each player may ask for 500 " in visitor.get("/", 429).text
    assert [visitor.client.get(url).status_code for url in (style, "/healthz")] == [200, 200]


def test_the_manual_gives_each_limit():
    manual = (ROOT / "docs" / "http.md").read_text("utf-8")
    for allowance in {limits.OTHER, *filter(None, limits.BY_ENDPOINT.values())}:
        assert f"| {allowance.by_player:,} | {allowance.by_address:,} |" in manual


def test_a_fast_class_stays_within_the_limits():
    pupils, seconds = 30, limits.WINDOW_SECONDS
    for allowance, each_second in [(limits.STARTS, 2), (limits.OTHER, 10)]:
        assert allowance.by_player >= 2 * each_second * seconds
        assert allowance.by_address >= 2 * each_second * seconds * pupils


def test_games_never_started_are_cleared_after_thirty_days(make_app, clock):
    ann = Player(make_app())
    idle, touched = ann.start(), ann.start()
    started = ann.start(board=THREE_MINES, moves="reveal:1,0")
    clock.advance(29 * 86400)
    ann.move(touched, "flag:0,0")
    run_jobs(ann.app)
    ann.get(idle)
    clock.advance(2 * 86400)
    run_jobs(ann.app)
    ann.get(idle, 404)
    assert (ann.get(touched).status, ann.get(started).status) == (("ready", 1), ("playing", 1))


def test_a_connection_that_dies_in_mid_request_gets_a_503(make_app, postgres):
    database = postgres.new_database()
    app, is_doomed = make_app(DATABASE_URL=database), []

    @app.before_request
    def cut_the_connection():
        if is_doomed:
            backend = db.session.scalar(select(func.pg_backend_pid()))
            query(database, "SELECT pg_terminate_backend(:pid, 10000)", pid=backend)

    ann = Player(app)
    game = ann.start()
    is_doomed.append(True)
    ann.move(game, "flag:0,0", 503)
    ann.get(game, 503)
    is_doomed.clear()
    assert ann.move(game, "flag:0,0").status == ("ready", 1)
