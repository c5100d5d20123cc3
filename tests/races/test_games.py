"""The page of a game in a race."""

from unittest.mock import Mock

import pytest
from sqlalchemy import exc, select

from models import RaceMember, db
from tests.support.markup import parse
from tests.support.player import HTMX, Player
from tests.support.races import HostedRace
from web.database import game_clock


@pytest.fixture
def race(app):
    # No first click clears an Expert board.
    race = HostedRace(app, "Ann", "<i>Bob", level="expert")
    race.start()
    return race


def html(player, url):
    response = player.client.get(url)
    assert response.status_code == 200
    return response.text


def poll_of(player, game):
    url = player.get(game).id("race-progress")["hx-get"]
    return lambda: player.client.get(url, headers=HTMX)


def test_the_page_has_the_race_and_no_way_out_of_it(race):
    ann, bob = race.members
    game = race.play(ann)
    page = ann.get(game)
    assert page.id("race-place").text == "Place 1 of 2"
    assert page.id("race-time").text == "5:00"
    assert [name.text for name in page.id("race-leaders").all("bdi")] == ["Ann", "<i>Bob"]
    for name in ("new-game", "pause", "ask-hint", "show-odds"):
        assert f'id="{name}"' not in html(ann, game)
    assert "game-bar.css" not in html(race.host, "/")

    poll = poll_of(ann, game)
    assert poll().status_code == 204
    bob.finish(race.play(bob))
    assert "Place <b>2</b> of 2" in poll().text


def test_a_secret_result_tells_nothing_of_the_board(race, clock):
    ann = race.members[0]
    lost = race.play(ann)
    answer = ann.send(f"{lost}/moves", moves=f"reveal:{ann.find_cells(lost, '*')[0]}").text
    for text in (answer, html(ann, lost), html(ann, "/")):
        assert f'action="{race.url}/play"' in text
        assert text.count('data-state="mine"') == 1
        for secret in ("3BV", "bbbv", "/verdict", "/replay", f"{lost}/retry", "board_of"):
            assert secret not in text

    clock.advance(20)
    cleared = ann.finish(race.play(ann))
    assert cleared.id("race-outcome").text.startswith("Cleared 20.0")
    assert cleared.id("to-race")["href"] == race.url
    assert lost in html(ann, "/stats")
    for url in ("/stats", "/"):
        assert "/replay" not in html(ann, url)
    race.host.submit(f"{race.url}/finish")
    for url in ("/stats", lost):
        assert f"{lost}/replay" in html(ann, url)
    assert race.code not in html(Player(ann.app), lost)


def test_a_page_leaves_when_its_round_ends_and_when_the_next_begins(race, clock):
    ann = race.members[0]
    game = race.play(ann)
    in_round, leaving = poll_of(ann, game), f'data-leave-url="{race.url}"'
    assert ann.get("/").id("game")["data-url"] == game
    clock.advance(400)
    assert leaving in in_round().text
    assert game not in html(ann, "/")

    old = ann.get(game)
    assert old.id("race-placed").text.startswith("Place 1 of 2")
    assert old.id("clock").text == "299"
    afterwards = poll_of(ann, game)
    race.join("Cat")
    assert leaving not in afterwards().text
    race.start()
    assert leaving in in_round().text
    assert leaving in afterwards().text
    assert poll_of(ann, game)().status_code == 204


def test_a_replay_leads_those_in_the_race_back_to_it(race):
    ann, bob = race.members
    ann.lose(game := race.play(ann))
    race.host.submit(f"{race.url}/finish")
    replay = f"{game}/replay"
    for viewer in (race.host, bob):
        assert viewer.get(replay).id("race-return").all("a")[0]["href"] == race.url
        assert "<bdi>Ann</bdi>’s game" in html(viewer, replay)
    for private in (race.code, "<bdi>Ann"):
        assert private not in html(Player(ann.app), replay)
    assert bob.client.get(replay, headers=HTMX).status_code == 200

    poll = poll_of(bob, replay)
    assert "data-leave-url" not in poll().text
    race.start()
    assert f'data-leave-url="{race.url}"' in poll().text


def test_starting_again_as_the_round_ends_shows_the_podium_and_no_fault(race):
    race.host.submit(f"{race.url}/finish")
    late = race.members[0].client.post(f"{race.url}/play")
    assert late.status_code == 409
    assert 'id="podium"' in late.text
    assert 'class="refusal"' not in late.text


@pytest.mark.both_databases
def test_a_removed_member_is_not_held_in_the_race(race):
    ann = race.members[0]
    game = race.play(ann)
    poll = poll_of(ann, game)
    with ann.app.app_context():
        member_id = db.session.scalar(select(RaceMember.id).filter_by(name="Ann"))
    race.host.submit(f"{race.url}/members/{member_id}/remove")
    leave_url = parse(poll().text).id("race-progress")["data-leave-url"]
    assert ann.get(game).id("race-progress")["data-leave-url"] == leave_url
    for page in ann.get(leave_url), ann.get(race.url):
        assert "removed you" in page.id("race-door").text
        assert page.id("race-join") is None
    assert game not in html(ann, "/")


def test_a_member_who_finds_the_database_busy_is_sent_in_again(app, monkeypatch):
    race = HostedRace(app, "Ann")
    race.start()
    [ann] = race.members
    game = race.play(ann)

    def refresh(method, url):
        answer = ann.client.open(url, method=method)
        return answer.status_code, answer.headers.get("Refresh")

    monkeypatch.setattr(game_clock, "read", Mock(side_effect=exc.TimeoutError))
    assert refresh("POST", f"{race.url}/play") == (503, f"1; url={race.url}")
    assert refresh("GET", game) == (503, "1")


def test_a_poll_shows_the_latest_move(app):
    race = HostedRace(app, "Ann", "Bob")
    race.start()
    ann, bob = race.members

    def leader():
        answer = ann.client.get(f"{race.url}/progress?round=1&playing=on", headers=HTMX)
        return parse(answer.text).id("race-leaders").all("bdi")[0].text

    assert leader() == "Ann"
    race.play(bob)
    assert leader() == "Bob"
