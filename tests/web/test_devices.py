"""Codes, and the list of devices. What a merge keeps is in test_merging.py."""

import math
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

import models
from game.races import CODE_LETTERS
from models import Base, Device, DeviceCode, GameRecord, db
from tests.web.devices import are_one, devices_of, link, link_code, recovery_code
from tests.web.player import HTMX, THREE_MINES, Player, count
from web.core.config import database_url
from web.core.http.limits import WRONG_DEVICE_CODES
from web.operating import copying
from web.operating.pruning import prune
from web.player import codes
from web.player.devices import label_of


def everything_in(app):
    with app.app_context():
        return repr([db.session.execute(select(t)).all() for t in Base.metadata.sorted_tables])


def test_a_game_is_begun_on_one_device_and_finished_on_the_other(ann, bob, clock):
    game = ann.start(moves="reveal:4,4")
    bob.get(game, 404)
    cookie = bob.client.get_cookie("player").value
    link(ann, bob)
    assert bob.get("/").states == ann.get(game).states
    clock.advance(7)
    bob.finish(game)
    bob.post("/player", name="Ann")
    assert ann.get("/scores").id("you").all("bdi")[0].text == "Ann"
    assert ann.scores() == [("Ann", 7)]
    assert bob.client.get_cookie("player").value == cookie
    assert count(ann.app, models.Player) == 1


def test_a_link_code_works_once_and_for_ten_minutes(app, ann, bob, clock):
    first, second = link_code(ann), link_code(ann)
    clock.advance(599.999)
    answer = bob.client.post("/player/join", data={"code": first})
    assert "is linked" in bob.get(answer.location).id("done").text
    assert "wrong, used or over" in Player(app).post("/player/join", 400, code=first).text
    clock.advance(0.001)
    Player(app).post("/player/join", 400, code=second)
    assert len(devices_of(ann)) == 2
    link_code(bob)
    assert count(app, DeviceCode) == 1


def test_pruning_takes_link_codes_that_have_run_out(app, ann, clock):
    link_code(ann)
    kept = recovery_code(ann)
    clock.advance(600)
    with app.app_context():
        prune(days=0)
    assert count(app, DeviceCode) == 1
    Player(app).post("/player/join", code=kept)


def test_only_a_few_link_codes_wait(ann, bob, clock):
    made = []
    for _ in range(codes.MOST_LINKS + 1):
        clock.advance(1)
        made.append(link_code(ann))
    bob.post("/player/join", 400, code=made[0])
    bob.post("/player/join", code=made[1])


def test_a_recovery_code_works_until_it_is_replaced(app, ann, clock):
    game, code = ann.start(moves="reveal:4,4"), recovery_code(ann)
    assert len(code.replace("-", "")) * math.log2(len(set(CODE_LETTERS))) >= 100
    assert code not in ann.get("/player/devices").text
    for _ in range(2):
        clock.advance(400 * 86400)
        cleared = Player(app)
        cleared.post("/player/join", code=code)
        cleared.get(game)
    replaced = cleared.post("/player/recovery")
    assert "earlier code no longer works" in replaced.text
    newer = replaced.id("recovery-code").text
    assert "replaced" in Player(app).post("/player/join", 400, code=code).text
    Player(app).post("/player/join", code=newer)


def test_only_hashes_are_stored(ann):
    secrets = link_code(ann), recovery_code(ann), ann.client.get_cookie("player").value
    stored = everything_in(ann.app)
    assert count(ann.app, DeviceCode) == 2
    assert not any(form in stored for each in secrets for form in (each, each.replace("-", "")))


@pytest.mark.parametrize(
    "typed",
    [
        str.lower,
        lambda code: code.replace("-", ""),
        lambda code: f"  {code.replace('-', ' ')}\r\n",
        lambda code: code.replace("-", "\N{NO-BREAK SPACE}\N{EN DASH}\N{ZERO WIDTH SPACE}"),
        lambda code: f"https://mines.example/player/join?code={code}",
    ],
)
def test_how_a_code_is_typed_makes_no_difference(ann, bob, typed):
    bob.post("/player/join", code=typed(link_code(ann)))
    assert are_one(ann, bob)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(" - ", "Type the code"), ("ACD<b>", "This has 4"), ("ACDE-FHJK-MN0P", "character 11")],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(ann, typed, cause):
    page = ann.post("/player/join/check", 400, code=typed)
    assert cause in page.id("refusal").text
    assert page.id("code")["value"] == typed
    assert count(ann.app, models.Player) == 0


def test_opening_a_codes_address_says_whose_it_is_and_joins_nothing(ann, bob):
    ann.win(name="<i>Ann</i>")
    bob.win(name="Bob")
    bob.win()
    shown = ann.post("/player/link")
    url = shown.all(having="data-copy-link")[0]["data-copy-link"]
    assert shown.all("svg")
    before = everything_in(ann.app)
    page = bob.get(url).id("joining")
    assert "<i>Ann</i> 1 game" in page.text
    assert "Bob 2 games" in page.text
    assert "become one player" in page.text
    assert "linked already" in ann.get(url).text
    ann.post("/player/join", code=shown.id("link-code").text)
    assert everything_in(ann.app) == before
    bob.post(page.all("form")[0]["action"], code=page.all("input")[0]["value"])
    assert are_one(ann, bob)


def test_wrong_tries_are_limited_for_each_address(make_app, clock):
    app = make_app(RATELIMIT_ENABLED=True)
    code = recovery_code(Player(app))
    for number in range(WRONG_DEVICE_CODES):
        if number % 2:
            Player(app).get("/player/join", 400, code="3" * 12)
        else:
            Player(app).post("/player/join", 400, code="3" * 24)
    assert "wrong codes" in Player(app).post("/player/join", 429, code=code).text
    Player(app).get("/player/join", 429, code=code)
    elsewhere = Player(app)
    elsewhere.client.environ_base["REMOTE_ADDR"] = "192.0.2.7"
    elsewhere.post("/player/join", code=code)
    clock.advance(60)
    Player(app).post("/player/join", code=code)


def test_one_browsers_wrong_tries_do_not_shut_out_its_class(make_app):
    app = make_app(RATELIMIT_ENABLED=True)
    code, guesser = recovery_code(Player(app)), Player(app)
    statuses = [guesser.send("/player/join", code="3").status_code for _ in range(120)]
    assert statuses == [400] * 10 + [429] * 110
    Player(app).post("/player/join", code=code)


def test_of_many_who_use_one_link_code_at_once_one_is_linked(app, ann, patient):
    code = link_code(ann)
    with ThreadPoolExecutor(3) as pool:
        answers = pool.map(lambda _: Player(app).send("/player/join", code=code), range(3))
    assert sorted(answer.status_code for answer in answers) == [200, 400, 400]
    assert len(devices_of(ann)) == 2


def test_the_page_with_a_link_code_learns_when_it_is_used_or_has_run_out(ann, bob, clock):
    def watch(shown):
        return ann.client.get(shown.all(having="hx-get")[0]["hx-get"], headers=HTMX)

    shown = ann.post("/player/link")
    assert watch(shown).status_code == 204
    bob.post("/player/join", code=shown.id("link-code").text)
    assert "The other device is linked" in watch(shown).text
    shown = ann.post("/player/link")
    clock.advance(600)
    assert "no longer works" in watch(shown).text


@pytest.mark.parametrize("is_first", [True, False])
def test_a_device_that_is_signed_out_keeps_nothing(app, ann, bob, is_first):
    game = ann.start(board=THREE_MINES, batch="first", moves="reveal:1,0")
    link(ann, bob).start(board=THREE_MINES, batch="first", moves="reveal:1,0")
    daily = ann.client.post("/daily").location
    leaves, stays = (ann, bob) if is_first else (bob, ann)
    waiting = link_code(leaves)
    stays.post(f"/player/devices/{devices_of(leaves)[0]}/sign-out")
    # Each of these still has the old cookie.
    leaves.twin().move(game, "flag:0,0", 404)
    leaves.twin().get(game, 404)
    leaves.twin().post("/games", 404, board=THREE_MINES, batch="first", moves="reveal:1,0")
    leaves.twin().post("/player/delete", 303, confirm="on")
    leaves.twin().post("/player/join", 400, code=waiting)
    assert leaves.twin().client.post("/daily").location != daily
    assert stays.get(game).status == ("playing", 1)
    leaves.get(leaves.start(moves="reveal:4,4"))
    assert len(devices_of(stays)) == 1
    link(stays, leaves).get(game)


def test_signing_oneself_out_needs_a_way_back(ann):
    game = ann.start(moves="reveal:4,4")
    url = f"/player/devices/{devices_of(ann)[0]}/sign-out"
    assert "only device" in ann.post(url, 409).text
    code = recovery_code(ann)
    ann.post(url)
    ann.get(game, 404)
    ann.post("/player/join", code=code)
    ann.get(game)


def test_one_signs_out_ones_own_devices_alone(app, ann, bob):
    others = [link(ann, Player(app)) for _ in range(2)]
    for device in (devices_of(ann)[1], "%00"):
        bob.post(f"/player/devices/{device}/sign-out", 404)
    bob.post("/player/devices/sign-out")
    assert are_one(ann, *others)
    ann.post("/player/devices/sign-out")
    assert [len(devices_of(each)) for each in (ann, *others)] == [1, 1, 1]


@pytest.mark.parametrize("deleter", [0, 1])
def test_deleting_works_from_any_device(app, ann, bob, deleter):
    ann.win(name="Ann")
    code = recovery_code(ann)
    (ann, link(ann, bob))[deleter].post("/player/delete", 303, confirm="on")
    assert [count(app, t) for t in (models.Player, GameRecord, Device, DeviceCode)] == [0] * 4
    Player(app).post("/player/join", 400, code=code)
    bob.get(ann.start(moves="reveal:4,4"), 404)


def test_devices_have_one_daily_attempt_between_them(app, ann, bob, patient):
    link(ann, bob)
    with ThreadPoolExecutor(2) as pool:
        attempts = set(pool.map(lambda each: each.client.post("/daily").location, (ann, bob)))
    assert (len(attempts), count(app, GameRecord)) == (1, 1)


def test_devices_and_codes_survive_a_copy(app, ann, bob, make_app, tmp_path):
    game, code = ann.start(moves="reveal:4,4"), recovery_code(ann)
    link(ann, bob)
    with app.app_context():
        copying.copy_to(database_url(target := f"sqlite:///{tmp_path / 'copy'}"))
    moved = make_app(DATABASE_URL=target)
    bob.app, cleared = moved, Player(moved)
    cleared.post("/player/join", code=code)
    for each in (bob.twin(), cleared):
        each.get(game)


def test_a_move_needs_no_query_to_know_its_sender(make_app, tmp_path, monkeypatch):
    statements, connect = [], sqlite3.dbapi2.connect

    def traced(*given, **options):
        connection = connect(*given, **options)
        connection.set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(sqlite3.dbapi2, "connect", traced)
    app = make_app(DATABASE_URL=f"sqlite:///{tmp_path / 'db'}", RATELIMIT_ENABLED=True)
    first = Player(app)
    game = first.start(board=THREE_MINES, moves="reveal:1,0")
    second = link(first, Player(app))
    statements.clear()
    second.move(game, "flag:0,0")
    assert sum(statement.startswith("SELECT") for statement in statements) == 1


def test_a_recovery_code_is_offered_once_there_is_something_to_lose(ann, bob):
    ann.start(moves="reveal:4,4")
    assert not ann.get("/stats").id("recovery-offer")
    best, slower = ann.win(10), ann.win(20)
    assert all(ann.get(url).id("recovery-offer") for url in ("/stats", "/player", best))
    bob.win()
    assert not bob.get(best).id("recovery-offer")
    assert not ann.get(slower).id("recovery-offer")
    recovery_code(ann)
    assert not ann.get("/stats").id("recovery-offer")


@pytest.mark.parametrize(
    ("agent", "label"),
    [
        (
            "Mozilla/5.0 (Android 15; rv:140.0) Gecko/140.0 Firefox/140.0",
            "Firefox · Android",
        ),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/150.0 Safari/537.36 Edg/150.0", "Edge · Windows"),
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Safari/604.1", "Safari · iPhone"),
        ("curl/8.0 <script>", ""),
    ],
)
def test_a_device_is_labelled_by_its_browser_and_system(agent, label):
    assert label_of(agent) == label
