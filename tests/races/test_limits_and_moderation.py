"""Races under the rate limits, and under the operator's work."""

from itertools import islice, product

import pytest
from werkzeug.exceptions import NotFound

from game.races import CODE_LETTERS, MAX_MEMBERS
from models import Race, RaceMember, RaceRound, RaceTry
from tests.support.database import count_rows, get_all_rows
from tests.support.devices import link_device
from tests.support.operator import moderate, run_jobs, undo
from tests.support.player import Player
from tests.support.races import HostedRace, get_member_url, get_totals, open_race_state, win_try
from web import rate_limits
from web.races.queries import get_race_or_404

TABLES = Race, RaceMember, RaceRound, RaceTry


def wrong_codes(race, number):
    codes = map("".join, product(CODE_LETTERS, repeat=6))
    return islice((code for code in codes if code != race.code), number)


def test_guessing_is_limited_for_an_address_but_not_for_those_in_the_race(
    make_app, clock, monkeypatch
):
    monkeypatch.setitem(
        rate_limits.WRONG_GUESSES, "race code", rate_limits.Rates("4/minute", "4/minute")
    )
    app = make_app(RATELIMIT_ENABLED=True)
    race, guesser = HostedRace(app, "Ann"), Player(app)
    first, second, third, fourth, fifth = wrong_codes(race, 5)
    for _ in range(5):
        Player(app).get(f"/races/{first}/standings", 404)
    Player(app).get(f"/races/{second}", 404)
    Player(app).submit(f"/races/{third}/join", 404, name="Bob")
    guesser.get(race.url)
    Player(app).submit(f"/races/{fourth}/start", 404)
    for code in (fifth, race.code):
        assert "wrong codes" in guesser.get(f"/races/{code}", 429).text
        guesser.submit(f"/races/{code}/join", 429, name="Bob")
    race.start()
    race.members[0].get(f"{race.url}/standings")
    elsewhere = guesser.client.get(race.url, environ_base={"REMOTE_ADDR": "192.0.2.1"})
    assert elsewhere.status_code == 200
    clock.advance(60)
    guesser.get(race.url)


@pytest.mark.slow
def test_a_full_class_behind_one_address_meets_no_limit(make_app):
    """The clock stands still, so this is all in one window of each limit."""
    app = make_app(RATELIMIT_ENABLED=True)
    race = HostedRace(app)
    typos = wrong_codes(race, 4 * MAX_MEMBERS)
    moves, polls, pages = 30, 10, 10
    for _ in range(MAX_MEMBERS):
        with app.test_request_context("/help", environ_base={"REMOTE_ADDR": "127.0.0.1"}):
            for typo in islice(typos, 4):
                with pytest.raises(NotFound):
                    get_race_or_404(typo)
        for _ in range(moves + polls + pages):
            with app.test_request_context("/help", environ_base={"REMOTE_ADDR": "127.0.0.1"}):
                app.preprocess_request()
    ann = race.join("Ann")
    race.start()
    race.play(ann)


@pytest.mark.both_databases
def test_a_blocked_name_leaves_its_members_and_is_given_back(app, operator, ann):
    race, other = HostedRace(app, "Rüde", "#1", "R U D E"), HostedRace(app, "rude")
    with open_race_state(race) as race_state:
        before = race_state.version
    action = moderate(operator, "block-name", name="rude")
    with open_race_state(race) as race_state:
        assert race_state.version != before
    assert {name for name, _ in get_totals(race)} == {"#1", "#2", "#3"}
    assert get_totals(other) == [("#1", 0)]
    assert "not allowed" in ann.post(f"{race.url}/join", 400, name="RUDE").text
    rename = f"{get_member_url(other, '#1')}/rename"
    other.host.submit(rename, 400, name="Rude")
    other.host.submit(rename, name="Kind")
    undo(operator, action)
    assert get_totals(race) == [("Rüde", 0), ("#1", 0), ("R U D E", 0)]
    assert get_totals(other) == [("Kind", 0)]


def test_removing_a_name_reaches_members(app, run_command):
    race = HostedRace(app, "Rude", "Kind")
    run_command("names", "remove", "RUDE")
    assert get_totals(race) == [("#1", 0), ("Kind", 0)]


@pytest.mark.both_databases
def test_a_member_who_is_deleted_in_mid_round_does_not_count_in_it(app):
    race = HostedRace(app, "Ann", "Bob")
    ann, bob = race.members
    race.start()
    race.take_part(ann, bob)
    game = ann.submit(f"{race.url}/play")
    bob.submit("/player/delete", confirm="on")
    assert get_totals(race) == [("Ann", 0)]
    race.host.submit("/player/delete", confirm="on")
    assert get_totals(race) == [("Ann", 1)]
    assert ann.get(game).status == ("ready", 1)


@pytest.mark.parametrize("others", [(), ("Cat",)])
@pytest.mark.parametrize("way", ["deleted", "merged"])
def test_a_round_ends_when_the_last_who_had_not_cleared_it_is_gone(app, clock, way, others):
    race = HostedRace(app, "Ann", "Bob", *others)
    ann, bob, *_ = race.members
    race.start()
    race.play(bob)
    win_try(ann, game := race.play(ann))
    if way == "merged":
        link_device(ann, bob)
    else:
        bob.submit("/player/delete", confirm="on")
    clock.advance(1)
    ann.get(f"{game}/replay", 409 if others else 200)


def test_a_race_is_copied_and_keeps_its_games_whole_until_it_is_pruned(
    app, run_command, make_app, new_database, clock
):
    race, target = HostedRace(app, "Ann", "Bob", level="intermediate"), new_database()
    bob = race.members[1]
    race.start()
    game = race.play(bob)
    assert run_command("prune", "--days", "0") == "Games pruned: 0\n"
    run_command("copy-to", target)
    assert get_all_rows(make_app(DATABASE_URL=target)) == get_all_rows(app)
    clock.advance(7 * 86400)
    assert run_command("prune", "--days", "1") == "Games pruned: 0\n"
    assert get_totals(race) == [("Bob", 2), ("Ann", 0)]
    clock.advance(300)
    run_jobs(app)
    assert [count_rows(app, table) for table in TABLES] == [0, 0, 0, 0]
    assert not bob.load_game(game).is_pruned
