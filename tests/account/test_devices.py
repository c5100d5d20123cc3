"""A player with several devices. What a merge keeps is in test_merging.py."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import models
from models import Device, DeviceCode, GameRecord
from tests.support.database import count_rows
from tests.support.devices import (
    are_one_player,
    get_link_code,
    get_recovery_code,
    link_device,
    list_devices,
)
from tests.support.player import THREE_MINES, Player
from web.account.devices import describe_browser
from web.admin import backup
from web.config import parse_database_url


def test_a_game_is_begun_on_one_device_and_finished_on_the_other(ann, bob, clock):
    game = ann.start(moves="reveal:4,4")
    bob.get(game, 404)
    cookie = bob.client.get_cookie("player").value
    link_device(ann, bob)
    assert bob.get("/").states == ann.get(game).states
    clock.advance(7)
    bob.finish(game)
    bob.post("/player", name="Ann")
    assert ann.get("/scores").id("you").all("bdi")[0].text == "Ann"
    assert ann.scores() == [("Ann", 7)]
    assert bob.client.get_cookie("player").value == cookie
    assert count_rows(ann.app, models.Player) == 1


@pytest.mark.both_databases
@pytest.mark.parametrize("is_first", [True, False])
def test_a_device_that_is_signed_out_keeps_nothing(app, ann, bob, is_first):
    game = ann.start(board=THREE_MINES, batch="first", moves="reveal:1,0")
    link_device(ann, bob).start(board=THREE_MINES, batch="first", moves="reveal:1,0")
    daily = ann.client.post("/daily").location
    leaves, stays = (ann, bob) if is_first else (bob, ann)
    waiting = get_link_code(leaves)
    stays.post(f"/player/devices/{list_devices(leaves)[0]}/sign-out")
    # Each of these still has the old cookie.
    leaves.new_tab().move(game, "flag:0,0", 404)
    leaves.new_tab().get(game, 404)
    leaves.new_tab().post("/games", 404, board=THREE_MINES, batch="first", moves="reveal:1,0")
    leaves.new_tab().post("/player/delete", 303, confirm="on")
    leaves.new_tab().post("/player/join", 400, code=waiting)
    assert leaves.new_tab().client.post("/daily").location != daily
    assert stays.get(game).status == ("playing", 1)
    leaves.get(leaves.start(moves="reveal:4,4"))
    assert len(list_devices(stays)) == 1
    link_device(stays, leaves).get(game)


def test_signing_oneself_out_needs_a_way_back(ann):
    game = ann.start(moves="reveal:4,4")
    url = f"/player/devices/{list_devices(ann)[0]}/sign-out"
    assert "only device" in ann.post(url, 409).text
    code = get_recovery_code(ann)
    ann.post(url)
    ann.get(game, 404)
    ann.post("/player/join", code=code)
    ann.get(game)


@pytest.mark.both_databases
def test_one_signs_out_ones_own_devices_alone(app, ann, bob):
    others = [link_device(ann, Player(app)) for _ in range(2)]
    for device in (list_devices(ann)[1], "%00"):
        bob.post(f"/player/devices/{device}/sign-out", 404)
    bob.post("/player/devices/sign-out")
    assert are_one_player(ann, *others)
    ann.post("/player/devices/sign-out")
    assert [len(list_devices(each)) for each in (ann, *others)] == [1, 1, 1]


@pytest.mark.both_databases
@pytest.mark.parametrize("deleter", [0, 1])
def test_deleting_works_from_any_device(app, ann, bob, deleter):
    ann.win(name="Ann")
    code = get_recovery_code(ann)
    (ann, link_device(ann, bob))[deleter].post("/player/delete", 303, confirm="on")
    assert [count_rows(app, t) for t in (models.Player, GameRecord, Device, DeviceCode)] == [0] * 4
    Player(app).post("/player/join", 400, code=code)
    bob.get(ann.start(moves="reveal:4,4"), 404)


@pytest.mark.both_databases
def test_devices_have_one_daily_attempt_between_them(app, ann, bob):
    link_device(ann, bob)
    with ThreadPoolExecutor(2) as pool:
        attempts = set(pool.map(lambda each: each.client.post("/daily").location, (ann, bob)))
    assert (len(attempts), count_rows(app, GameRecord)) == (1, 1)


@pytest.mark.both_databases
def test_devices_and_codes_survive_a_copy(app, ann, bob, make_app, tmp_path):
    game, code = ann.start(moves="reveal:4,4"), get_recovery_code(ann)
    link_device(ann, bob)
    with app.app_context():
        backup.copy_to(parse_database_url(target := f"sqlite:///{tmp_path / 'copy'}"))
    moved = make_app(DATABASE_URL=target)
    bob.app, cleared = moved, Player(moved)
    cleared.post("/player/join", code=code)
    for each in (bob.new_tab(), cleared):
        each.get(game)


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
    assert describe_browser(agent) == label
