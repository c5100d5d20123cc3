"""Signing in at /admin, and what everyone else meets beneath it."""

import pytest

from tests.support.database import get_all_rows
from tests.support.operator import (
    TOKEN,
    get_operator_cookie,
    run_jobs,
    sign_in,
    with_operator_cookie,
)
from tests.support.player import HTMX, Player, get_game_id
from web import config
from web.admin import auth


def beneath_admin(app, game_id="0"):
    """Every route and method from the URL map, so that new ones are covered."""
    for rule in app.url_map.iter_rules():
        if rule.rule.startswith("/admin/"):
            values = {name: game_id if "game" in name else 1 for name in rule.arguments}
            for method in rule.methods:
                yield method, rule.build(values)[1]


def test_every_route_refuses_all_but_the_operator(app, operator, ann, clock, monkeypatch):
    ann.start(board="*..", moves="reveal:0,0")
    game_id = get_game_id(ann.win(10, "Ann"))
    expired = get_operator_cookie(operator)
    clock.advance(2 * 86400)  # The lost game could now be pruned.
    with monkeypatch.context() as earlier:
        earlier.setitem(app.config, "ADMIN_TOKEN", TOKEN[::-1])
        of_old_token = get_operator_cookie(sign_in(app, TOKEN[::-1]))
    operator = sign_in(app)
    expiry, signature = get_operator_cookie(operator).split(".")
    forged = f"{int(expiry) + 1}.{signature}", f"{expiry}.{'0' * 64}", expiry, TOKEN, "é.é"
    strangers = (
        Player(app),
        ann,
        *(with_operator_cookie(app, c) for c in (expired, of_old_token, *forged)),
    )
    before = get_all_rows(app)
    [score] = before["scores"]
    fields = {"days": 1, "name": "Ann", "score": score.id, "player": score.player_id}
    routes = [*beneath_admin(app, game_id), ("GET", "/admin/nothing")]
    assert ("POST", "/admin/prune") in routes

    for stranger in strangers:
        assert stranger.get("/admin").id("sign-in")
        for method, url in routes:
            answer = stranger.client.open(url, method=method, data=fields, headers=HTMX)
            assert answer.status_code == 403, (method, url)
    for url in ("/admin", *(url for method, url in routes if method == "POST")):
        for headers in ({"Sec-Fetch-Site": "cross-site"}, {"Origin": "https://other.example"}):
            answer = operator.client.post(url, data={**fields, "token": TOKEN}, headers=headers)
            assert answer.status_code == 403, url
    assert get_all_rows(app) == before
    assert "1 game was pruned" in operator.post("/admin/prune", **fields).text


def test_without_a_token_there_is_nothing(app, operator, monkeypatch):
    monkeypatch.setitem(app.config, "ADMIN_TOKEN", None)
    for method, url in (("GET", "/admin"), ("POST", "/admin"), *beneath_admin(app)):
        assert operator.client.open(url, method=method, headers=HTMX).status_code == 404


def test_signing_in_and_out(operator, ann, caplog):
    for wrong in ("", TOKEN[:-1], TOKEN + "é"):
        refusal = ann.client.post("/admin", data={"token": wrong})
        assert (refusal.status_code, "not this site’s token" in refusal.text) == (403, True)
        assert TOKEN[:-1] not in refusal.text
    assert ann.get("/admin", token=TOKEN).id("sign-in")
    answer = ann.client.post("/admin", data={"token": f" {TOKEN}\n"})
    assert (answer.status_code, answer.location) == (303, "/admin")
    page = ann.client.get("/admin")
    assert 'id="state"' in page.text
    assert page.headers["Cache-Control"] == "no-store"
    assert TOKEN not in f"{answer.headers}{page.text}{caplog.text}"
    ann.post("/admin/sign-out", 303)
    assert ann.get("/admin").id("sign-in")


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_is_guarded(operator, scheme):
    operator.client.post(f"{scheme}://localhost/admin", data={"token": TOKEN})
    cookie = operator.client.get_cookie(auth.COOKIE, path="/admin")
    assert (cookie.http_only, cookie.same_site, cookie.max_age) == (True, "Strict", 12 * 3600)
    assert cookie.secure == (scheme == "https")


@pytest.mark.slow
def test_another_instance_knows_the_cookie_and_limits_wrong_tokens(operator, make_app, clock):
    other = make_app(ADMIN_TOKEN=TOKEN, RATELIMIT_ENABLED=True)
    assert with_operator_cookie(other, get_operator_cookie(operator)).get("/admin").id("state")

    def status(browser, token):
        return browser.client.post("/admin", data={"token": token}).status_code

    guesser = Player(other)
    assert {status(guesser, TOKEN) for _ in range(6)} == {303}
    assert [status(guesser, f"wrong {n}") for n in range(150)] == [403] * 5 + [429] * 145
    assert (status(guesser, TOKEN), status(Player(other), TOKEN)) == (429, 303)
    # Dropping the cookie gives a guesser no more than the address's share.
    assert [status(Player(other), f"bad {n}") for n in range(96)] == [403] * 95 + [429]
    assert status(Player(other), TOKEN) == 429
    clock.advance(60)
    assert status(guesser, TOKEN) == 303


@pytest.mark.parametrize(
    ("name", "value"),
    [("ADMIN_TOKEN", "fifteen-letters"), *(("KEEP_DAYS", days) for days in ("0", "-1", "soon"))],
)
def test_a_wrong_setting_ends_the_start_with_its_name(name, value):
    with pytest.raises(config.StartupError, match=f"^{name} must") as refusal:
        config.load_settings({name: value})
    assert "fifteen" not in str(refusal.value)


@pytest.mark.both_databases
def test_signing_out_ends_that_sign_in_everywhere_and_no_other(app, operator, make_app):
    other_instance, colleague = make_app(ADMIN_TOKEN=TOKEN), sign_in(app)
    copies = [
        with_operator_cookie(each, get_operator_cookie(operator)) for each in (app, other_instance)
    ]
    assert all(copy.get("/admin").id("state") for copy in copies)
    operator.post("/admin/sign-out", 303)
    run_jobs(app)
    for copy in copies:
        assert copy.get("/admin").id("sign-in")
        copy.post("/admin/backup", 403)
    assert colleague.get("/admin").id("state")
    assert sign_in(app).get("/admin").id("state")


def test_signing_in_writes_nothing_so_a_full_disk_is_no_obstacle(app, operator):
    assert not any(get_all_rows(app).values())
    assert operator.get("/admin").id("state")
