from concurrent.futures import ThreadPoolExecutor

import pytest
from limits import parse_many

from tests.support.operator import TOKEN
from tests.support.player import Player
from tests.support.servers import wait_until
from web import rate_limits
from web.config import ROOT, StartupError
from web.rate_limits import limiter

MARKS = " ".join(["flag:0,0 unmark:0,0"] * 100)
RETRY = "/games/none/retry"


@pytest.fixture
def limited(make_app):
    return make_app(RATELIMIT_ENABLED=True, ADMIN_TOKEN=TOKEN)


def leave(left, rates, address, scope):
    """Use up all but `left` of an address's allowance."""
    rate = parse_many(rates.address)[0]
    assert limiter.limiter.hit(rate, address, scope, cost=rate.amount - left)


def test_new_games_end_at_200_and_refusals_cost_the_neighbours_nothing(limited, clock):
    leave(201, rate_limits.NEW_GAMES, "127.0.0.1", "new games")
    ann, bob = Player(limited), Player(limited)
    game = ann.start()
    assert {ann.send(RETRY).status_code for _ in range(199)} == {404}
    races = ["/races", "/races/none/start", "/races/none/play"]
    for url in ["/games", "/daily", RETRY, "/imports", "/puzzles", *races]:
        assert "from this browser" in ann.post(url, 429).text
    ann.move(game, "flag:0,0")
    bob.start()
    assert "from your network" in bob.post("/games", 429).text
    assert ann.send("/games").headers["Retry-After"] == "61"
    clock.advance(61)
    ann.start()


@pytest.mark.slow
def test_requests_end_at_500_but_for_files_and_the_health_check(limited):
    leave(501, rate_limits.REQUESTS, "127.0.0.1", "global")
    ann = Player(limited)
    style = ann.get("/").all("link", "href")[0]["href"]
    statuses = [ann.client.get("/robots.txt").status_code for _ in range(505)]
    assert statuses == [200] * 499 + [429] * 6
    assert [ann.client.get(url).status_code for url in (style, "/healthz")] == [200, 200]
    Player(limited).get("/")
    Player(limited).get("/", 429)


def test_a_long_batch_counts_as_several_requests(limited):
    ann = Player(limited)
    game = ann.start()
    leave(15, rate_limits.REQUESTS, "192.0.2.1", "global")
    ann.client.environ_base["REMOTE_ADDR"] = "192.0.2.1"
    ann.move(game, MARKS)
    ann.move(game, "flag:0,0")
    ann.move(game, MARKS, 429)


@pytest.mark.parametrize(
    ("address", "key"),
    [
        ("203.0.113.1", "203.0.113.1"),
        ("203.0.113.1:500{}", "203.0.113.1"),
        ("::ffff:203.0.113.1", "203.0.113.1"),
        ("2001:db8::{}", str(0x2001_0DB8_0000_0000)),
    ],
)
def test_dropping_the_cookie_meets_the_limit_of_the_address(limited, address, key):
    def start(sender):
        return limited.test_client().post("/games", environ_base={"REMOTE_ADDR": sender})

    leave(3, rate_limits.NEW_GAMES, key, "new games")
    assert [start(address.format(n)).status_code for n in range(4)] == [303, 303, 303, 429]
    assert start("2001:db8:1::1").status_code == 303


@pytest.mark.slow
def test_guessing_in_parallel_gains_at_most_a_try_for_each_thread(limited):
    def guess(number):
        return limited.test_client().post("/admin", data={"token": number}).status_code

    with ThreadPoolExecutor(12) as threads:
        assert 100 <= list(threads.map(guess, range(150))).count(403) < 112


def test_memory_counts_when_the_store_fails(limited, monkeypatch):
    def fail(*_, **__):
        raise ConnectionError

    ann = Player(limited)
    with monkeypatch.context() as patch:
        for method in ("incr", "get"):
            patch.setattr(limiter.storage, method, fail)
        patch.setattr(limiter.storage, "check", lambda: False)
        assert [ann.send("/admin", token=n).status_code for n in range(6)] == [403] * 5 + [429]
    # The limiter outlives this app, so the next test must find it using its store again.
    wait_until(lambda: ann.send("/admin", token=TOKEN).status_code != 429)


@pytest.mark.parametrize("uri", ["x://[", "x://y", "redis://[", "nothing", "async+memory://"])
def test_a_store_that_cannot_be_used_is_named_at_the_start(make_app, uri):
    with pytest.raises(StartupError, match=r"^RATELIMIT_STORAGE_URI must name[^\n]*$"):
        make_app(RATELIMIT_ENABLED=True, RATELIMIT_STORAGE_URI=uri)


def test_the_manual_gives_each_limit():
    manual = (ROOT / "docs" / "developing" / "http.md").read_text("utf-8").replace(",", "")
    for rates in (rate_limits.REQUESTS, rate_limits.NEW_GAMES, *rate_limits.WRONG_GUESSES.values()):
        assert f"| {rates.browser} | {rates.address} |" in manual
