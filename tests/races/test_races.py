"""Joining, rounds and ranking."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from game import races
from models import RaceRound, RaceTry, Score
from tests.support.database import count_rows
from tests.support.player import Player
from tests.support.races import HostedRace, get_member_url, get_totals, open_race_state, win_try
from web.races import members


def phase(race):
    with open_race_state(race) as race_state:
        return race_state.phase


def table(race):
    with open_race_state(race) as race_state:
        return [(line.member.name, line.points, line.effort.ms) for line in race_state.table]


def refusal(player, url, status=409, **fields):
    return player.post(url, status, **fields).text


@pytest.mark.both_databases
def test_rounds_end_by_time_by_clearing_and_by_the_host_and_points_add_up(app, clock):
    race = HostedRace(app, "Ann", "Bob", "Cy", minutes=1, level="intermediate")
    ann, bob, cy = race.members
    race.start()
    first, lost, slow = map(race.play, race.members)
    assert ann.submit(f"{race.url}/play") == first
    bob.lose(lost)
    clock.advance(10)
    win_try(ann, first)
    second = race.play(bob)
    assert bob.load_game(second).layout == bob.load_game(lost).layout == ann.load_game(first).layout
    clock.advance(10)
    win_try(bob, second)
    assert bob.submit(f"{race.url}/play") == second
    assert table(race) == [("Ann", 3, 10_001), ("Bob", 2, 20_001), ("Cy", 1, None)]
    with open_race_state(race) as race_state:
        assert [line.effort.mines_hit for line in race_state.table] == [0, 1, 0]
        assert 0 < race_state.table[2].effort.share < 1
    assert (phase(race), get_totals(race)) == ("running", [("Ann", 0), ("Bob", 0), ("Cy", 0)])
    clock.advance(40)
    assert phase(race) == "over"
    assert "round is over" in cy.move(slow, "flag:0,0", 409).text

    race.start(level="beginner")
    for member in (cy, bob, ann):
        assert phase(race) == "running"
        clock.advance(1)
        win_try(member, member.submit(f"{race.url}/play"))
    assert phase(race) == "over"

    race.start()
    win_try(cy, cy.submit(f"{race.url}/play"))
    race.take_part(ann, bob)
    race.host.submit(f"{race.url}/finish")
    assert table(race) == [("Cy", 3, 1), ("Ann", 2, None), ("Bob", 2, None)]
    assert get_totals(race) == [("Cy", 7), ("Ann", 6), ("Bob", 6)]
    assert count_rows(app, Score) == 0


def test_a_late_move_is_refused_and_a_resent_one_is_not(app):
    race = HostedRace(app, "Ann")
    (ann,) = race.members
    race.start()
    game = ann.submit(f"{race.url}/play")
    ann.move(game, "flag:0,0", batch="early")
    race.host.submit(f"{race.url}/finish")
    assert ann.move(game, "flag:0,0", batch="early").status == ("ready", 1)
    for _ in range(2):
        ann.move(game, "flag:1,0", 409, batch="late")
    assert ann.load_game(game).moves == 1
    assert "No round" in refusal(ann, f"{race.url}/play")


@pytest.mark.parametrize("is_on", [True, False])
def test_the_host_is_asked_about_programs_only_if_pace_is_judged(app, monkeypatch, is_on):
    monkeypatch.setitem(app.config, "FAIR_PLAY", is_on)
    race = HostedRace(app, "Ann")
    assert bool(race.host.get(race.url).id("allow-programs")) is is_on


@pytest.mark.both_databases
def test_a_programs_clear_ranks_last_until_the_host_allows_it(app, clock, monkeypatch):
    monkeypatch.setitem(app.config, "FAIR_PLAY", True)
    race = HostedRace(app, "Bot", "Ann", level="intermediate", minutes=1)
    bot = race.members[0]
    race.start()
    win_try(bot, race.play(bot))
    race.take_part(race.members[1])
    clock.advance(600)
    assert get_totals(race) == [("Ann", 2), ("Bot", 1)]
    race.host.submit(f"{race.url}/programs", allowed="on")
    assert get_totals(race) == [("Bot", 2), ("Ann", 1)]


@pytest.mark.both_databases
def test_whoever_joins_in_mid_round_plays_from_the_next(app, clock):
    race = HostedRace(app, "Ann")
    race.host.submit(f"{race.url}/start")
    bob = race.join("Bob")
    clock.advance(5)
    race.take_part(*race.members, bob)
    late = race.join("Cy")
    assert "from the next one" in refusal(late, f"{race.url}/play")
    assert [name for name, *_ in table(race)] == ["Ann", "Bob"]
    assert "under way" in refusal(race.host, f"{race.url}/start")
    race.host.submit(f"{race.url}/finish")
    race.host.submit(f"{race.url}/start")
    race.host.submit(f"{race.url}/finish")  # Called off in its countdown.
    assert get_totals(race) == [("Ann", 2), ("Bob", 2), ("Cy", 0)]
    race.start()
    late.submit(f"{race.url}/play")
    assert count_rows(app, RaceRound) == 2


@pytest.mark.both_databases
def test_each_refusal_to_join_names_its_cause(app, ann, clock, monkeypatch):
    monkeypatch.setattr(members, "MAX_MEMBERS", 2)
    race = HostedRace(app, "Åse")
    join = f"{race.url}/join"
    assert "already" in refusal(ann, join, name=" åSE ")
    assert "1 to 24" in refusal(ann, join, 400, name=" ")
    assert "no race with that code" in refusal(ann, "/races/no%00ne/join", 404, name="Ann")
    race.host.submit(f"{race.url}/door", closed="on")
    assert "closed" in refusal(ann, join, name="Ann")
    race.host.submit(f"{race.url}/door")
    assert race.host.submit(f"/races/ {race.code.lower()}/join", name="Host") == race.url
    assert "full" in refusal(ann, join, name="Ann")
    assert "Join the race" in refusal(ann, f"{race.url}/play")
    clock.advance(7 * 86400)
    assert "7 days" in refusal(ann, join, 404, name="Ann")


def test_only_the_host_does_the_hosts_part(app, ann):
    race = HostedRace(app, "Bob", "Cy")
    rival, bob = HostedRace(app), get_member_url(race, "Bob")
    parts = [f"{race.url}/{part}" for part in ("start", "finish", "door", "programs", "network")]
    parts += [f"{bob}/rename", f"{bob}/remove"]
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/races/<code>/")]
    posted = {rule.rule.rpartition("/")[2] for rule in rules if "POST" in rule.methods}
    assert posted - {"join", "play"} == {part.rpartition("/")[2] for part in parts}
    with open_race_state(race) as race_state:
        before = race_state.version
    for other in (ann, race.members[0], rival.host):
        for part in parts:
            other.submit(part, 403, name="Rob", closed="on", allowed="on")
        other.get(f"{race.url}/results.csv", 403)
    rival.host.submit(bob.replace(race.code, rival.code) + "/remove", 404)
    with open_race_state(race) as race_state:
        assert race_state.version == before
    assert "already" in refusal(race.host, f"{bob}/rename", name="cy")
    race.host.submit(f"{bob}/rename", name="Rob")
    assert get_totals(race) == [("Rob", 0), ("Cy", 0)]


def test_removing_the_last_one_playing_ends_the_round(app):
    race = HostedRace(app, "Ann", "Bob")
    ann, bob = race.members
    race.start()
    win_try(ann, ann.submit(f"{race.url}/play"))
    race.host.submit(f"{get_member_url(race, 'Bob')}/remove")
    assert (phase(race), get_totals(race)) == ("over", [("Ann", 1)])
    assert "Join the race" in refusal(bob, f"{race.url}/play")


def test_the_number_of_rounds_is_bounded(app, clock, monkeypatch):
    monkeypatch.setattr(races, "MAX_ROUNDS", 2)
    race = HostedRace(app, "Ann", "Bob", minutes=1)
    for _ in range(2):
        race.start()
        race.take_part(*race.members)
        clock.advance(100)
    assert "at most 2 rounds" in refusal(race.host, f"{race.url}/start")
    assert get_totals(race) == [("Ann", 4), ("Bob", 4)]


@pytest.mark.both_databases
def test_a_race_runs_through_two_instances_and_a_double_start_makes_one_round(app, make_app):
    race, other = HostedRace(app, "Ann", "Bob"), make_app()

    def elsewhere(player):
        moved = Player(other)
        moved.client.set_cookie("player", player.client.get_cookie("player").value)
        return moved

    def at_once(player, url):
        ready = threading.Barrier(2)

        def send(sender):
            ready.wait()
            return sender.submit(url)

        with ThreadPoolExecutor(2) as pool:
            return set(pool.map(send, (player, elsewhere(player))))

    at_once(race.host, f"{race.url}/start")
    race.start()
    assert count_rows(app, RaceRound) == 1
    ann, bob = race.members
    (game,) = at_once(ann, f"{race.url}/play")
    assert count_rows(app, RaceTry) == 1
    win_try(elsewhere(ann), game)
    win_try(bob, elsewhere(bob).submit(f"{race.url}/play"))
    assert (phase(race), get_totals(race)) == ("over", [("Ann", 2), ("Bob", 2)])
