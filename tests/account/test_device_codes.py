"""Link codes and recovery codes: making, typing and guessing them."""

import math
from concurrent.futures import ThreadPoolExecutor

import pytest

import models
from game.races import CODE_LETTERS
from models import DeviceCode
from tests.support.database import count_rows, dump_database
from tests.support.devices import are_one_player, get_link_code, get_recovery_code, list_devices
from tests.support.operator import run_jobs
from tests.support.player import HTMX, Player
from web.account import device_codes


@pytest.mark.both_databases
def test_a_link_code_works_once_and_for_ten_minutes(app, ann, bob, clock):
    first, second = get_link_code(ann), get_link_code(ann)
    clock.advance(599.999)
    answer = bob.client.post("/player/join", data={"code": first})
    assert "is linked" in bob.get(answer.location).id("done").text
    assert "wrong, used or over" in Player(app).post("/player/join", 400, code=first).text
    clock.advance(0.001)
    Player(app).post("/player/join", 400, code=second)
    assert len(list_devices(ann)) == 2
    get_link_code(bob)
    run_jobs(app)
    assert count_rows(app, DeviceCode) == 1


def test_the_timer_takes_link_codes_that_have_run_out(app, ann, clock):
    get_link_code(ann)
    kept = get_recovery_code(ann)
    clock.advance(600)
    run_jobs(app)
    assert count_rows(app, DeviceCode) == 1
    Player(app).post("/player/join", code=kept)


@pytest.mark.both_databases
def test_only_a_few_link_codes_wait(ann, bob, clock):
    made = []
    for _ in range(device_codes.MAX_LINK_CODES + 1):
        clock.advance(1)
        made.append(get_link_code(ann))
    bob.post("/player/join", 400, code=made[0])
    bob.post("/player/join", code=made[1])


@pytest.mark.both_databases
def test_a_recovery_code_works_until_it_is_replaced(app, ann, clock):
    game, code = ann.start(moves="reveal:4,4"), get_recovery_code(ann)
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
    secrets = get_link_code(ann), get_recovery_code(ann), ann.client.get_cookie("player").value
    stored = dump_database(ann.app)
    assert count_rows(ann.app, DeviceCode) == 2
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
    bob.post("/player/join", code=typed(get_link_code(ann)))
    assert are_one_player(ann, bob)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(" - ", "Type the code"), ("ACD<b>", "This has 4"), ("ACDE-FHJK-MN0P", "character 11")],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(ann, typed, cause):
    page = ann.post("/player/join/check", 400, code=typed)
    assert cause in page.id("refusal").text
    assert page.id("code")["value"] == typed
    assert count_rows(ann.app, models.Player) == 0


def test_opening_a_codes_address_says_whose_it_is_and_joins_nothing(ann, bob):
    ann.win(name="<i>Ann</i>")
    bob.win(name="Bob")
    bob.win()
    shown = ann.post("/player/link")
    url = shown.all(having="data-copy-link")[0]["data-copy-link"]
    assert shown.all("svg")
    before = dump_database(ann.app)
    page = bob.get(url).id("joining")
    assert "<i>Ann</i> 1 game" in page.text
    assert "Bob 2 games" in page.text
    assert "become one player" in page.text
    assert "linked already" in ann.get(url).text
    ann.post("/player/join", code=shown.id("link-code").text)
    assert dump_database(ann.app) == before
    bob.post(page.all("form")[0]["action"], code=page.all("input")[0]["value"])
    assert are_one_player(ann, bob)


@pytest.mark.slow
def test_wrong_tries_are_limited_for_each_address(make_app, clock):
    app = make_app(RATELIMIT_ENABLED=True)
    code = get_recovery_code(Player(app))
    for number in range(100):
        if number % 2:
            Player(app).get("/player/join", 400, code="3" * number)
        else:
            Player(app).post("/player/join", 400, code="4" + "3" * number)
    assert "wrong codes" in Player(app).post("/player/join", 429, code=code).text
    Player(app).get("/player/join", 429, code=code)
    elsewhere = Player(app)
    elsewhere.client.environ_base["REMOTE_ADDR"] = "192.0.2.7"
    elsewhere.post("/player/join", code=code)
    clock.advance(60)
    Player(app).post("/player/join", code=code)


def test_one_browsers_wrong_tries_do_not_shut_out_its_class(make_app):
    app = make_app(RATELIMIT_ENABLED=True)
    code, guesser = get_recovery_code(Player(app)), Player(app)
    statuses = [guesser.send("/player/join", code="3" * n).status_code for n in range(1, 121)]
    assert statuses == [400] * 10 + [429] * 110
    Player(app).post("/player/join", code=code)


@pytest.mark.both_databases
def test_of_many_who_use_one_link_code_at_once_one_is_linked(app, ann):
    code = get_link_code(ann)
    with ThreadPoolExecutor(3) as pool:
        answers = pool.map(lambda _: Player(app).send("/player/join", code=code), range(3))
    assert sorted(answer.status_code for answer in answers) == [200, 400, 400]
    assert len(list_devices(ann)) == 2


@pytest.mark.both_databases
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


def test_a_recovery_code_is_offered_once_there_is_something_to_lose(ann, bob):
    ann.start(moves="reveal:4,4")
    assert not ann.get("/stats").id("recovery-offer")
    best, slower = ann.win(10), ann.win(20)
    assert all(ann.get(url).id("recovery-offer") for url in ("/stats", "/player", best))
    bob.win()
    assert not bob.get(best).id("recovery-offer")
    assert not ann.get(slower).id("recovery-offer")
    get_recovery_code(ann)
    assert not ann.get("/stats").id("recovery-offer")
