"""A finished round's places and points stand, whoever leaves the race afterwards."""

import csv
import io

import pytest
from sqlalchemy import select

from models import Base, db
from tests.support.database import dump_database, get_all_rows
from tests.support.devices import link_device
from tests.support.old_databases import fill_database
from tests.support.operator import run_jobs
from tests.support.player import Player, delete_data
from tests.support.races import (
    HostedRace,
    get_last_round,
    get_member_url,
    get_shown_totals,
    win_try,
)

NAMES = "Annika", "Bobby", "Cyril", "Dagny"
TOTALS = [("Annika", 10), ("Bobby", 9), ("Cyril", 7), ("Dagny", 4)]
GONE = "Former member"


def play_three_rounds(app, clock, ending="time"):
    """The last of each order never clears the board."""
    race = HostedRace(app, *NAMES, minutes=1)
    for order in (0, 2, 3, 1), (1, 0, 2, 3), (1, 0, 2, 3):
        race.start()
        for member in (race.members[index] for index in order[:-1]):
            clock.advance(1)
            win_try(member, member.submit(f"{race.url}/play"))
        race.take_part(race.members[order[-1]])
        if ending == "time":
            clock.advance(60)
        else:
            race.host.submit(f"{race.url}/finish")
    return race


@pytest.fixture
def race(app, clock):
    return play_three_rounds(app, clock)


def spreadsheet(race, *names):
    text = race.host.client.get(f"{race.url}/results.csv").data.decode("utf-8-sig")
    return [row for row in csv.reader(io.StringIO(text)) if row[0] in names]


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["time", "host"])
@pytest.mark.parametrize("way", ["deleted", "removed", "merged"])
def test_places_and_points_stand_when_others_leave(app, clock, ending, way):
    race = play_three_rounds(app, clock, ending)
    before = spreadsheet(race, *NAMES[:2])
    assert (get_shown_totals(race), len(before)) == (TOTALS, 6)
    for name, member in zip(NAMES[2:], race.members[2:], strict=True):
        if way == "deleted":
            delete_data(member)
        elif way == "removed":
            race.host.submit(f"{get_member_url(race, name)}/remove")
        else:
            link_device(race.members[0], member)
    assert get_shown_totals(race) == TOTALS[:2]
    assert spreadsheet(race, *NAMES[:2]) == before
    assert get_last_round(race) == [
        ("1", "Bobby", 1),
        ("2", "Annika", 1),
        ("3", GONE, 0),
        ("4", GONE, 0),
    ]
    assert "Cyril" not in str(dump_database(app))


def test_a_name_goes_and_points_stand_after_a_deletion(race):
    delete_data(race.members[1])
    assert get_shown_totals(race) == [TOTALS[0], *TOTALS[2:]]
    assert get_last_round(race)[:2] == [("1", GONE, 0), ("2", "Annika", 1)]
    assert "Bobby" not in race.host.get(race.url).text


@pytest.mark.both_databases
def test_of_two_members_who_merge_the_one_with_more_points_stays(app, clock):
    race = HostedRace(app, "Phone", "Laptop", minutes=1)
    phone, laptop = race.members
    race.start()
    win_try(laptop, laptop.submit(f"{race.url}/play"))
    clock.advance(60)
    link_device(phone, laptop)
    assert get_shown_totals(race) == [("Laptop", 2)]


def test_allowing_a_programs_pace_still_counts_those_who_have_left(app, clock, monkeypatch):
    monkeypatch.setitem(app.config, "FAIR_PLAY", True)
    race = HostedRace(app, "Bot", "Ann", "Bob", level="intermediate")
    race.start()
    win_try(race.members[0], race.play(race.members[0]))
    race.take_part(*race.members[1:])
    race.host.submit(f"{race.url}/finish")
    delete_data(race.members[2])
    assert get_shown_totals(race) == [("Ann", 3), ("Bot", 1)]
    race.host.submit(f"{race.url}/programs", allowed="on")
    assert get_shown_totals(race) == [("Bot", 3), ("Ann", 2)]


@pytest.mark.both_databases
def test_a_race_whose_host_is_deleted_has_ended_and_can_be_read(app, race, ann, clock):
    member = race.members[0]
    version = member.get(race.url).id("race-version")["value"]
    delete_data(race.host)
    assert "race has ended" in member.get(race.url, version=version).id("race-you").text
    assert get_shown_totals(race) == TOTALS
    assert race.code in member.get("/races").text
    assert not ann.get(race.url).id("race-join")
    assert "race has ended" in ann.post(f"{race.url}/join", 409, name="Late").text
    race.host.submit(f"{race.url}/start", 403)
    clock.advance(7 * 86400)
    member.get(race.url, 404)


@pytest.mark.parametrize(("seconds", "points"), [(1, 10), (6, 14)])
def test_deleting_the_host_calls_off_a_countdown_and_ends_a_round(race, clock, seconds, points):
    race.host.submit(f"{race.url}/start")
    clock.advance(seconds)
    if seconds > 5:
        race.take_part(race.members[0])
    delete_data(race.host)
    assert get_shown_totals(race)[0] == ("Annika", points)
    race.members[0].submit(f"{race.url}/play", 409)


@pytest.mark.slow
def test_stored_results_are_copied_and_go_with_their_race(
    app, race, run_command, make_app, new_database, clock
):
    delete_data(race.members[3])
    delete_data(race.host)
    run_command("copy-to", target := new_database())
    assert get_all_rows(make_app(DATABASE_URL=target)) == get_all_rows(app)
    assert len(get_all_rows(app)["race_results"]) == 12
    clock.advance(8 * 86400)
    run_jobs(app)
    assert not get_all_rows(app)["race_results"]


def test_a_name_that_the_operator_removes_leaves_finished_rounds_too(app, race, run_command):
    race.host.submit(f"{race.url}/door", closed="on")  # Any change stores the last round.
    run_command("names", "remove", "Bobby")
    assert get_shown_totals(race)[:2] == [("Annika", 10), ("#1", 9)]
    assert get_last_round(race)[0] == ("1", "#1", 1)


@pytest.mark.slow
def test_a_race_from_schema_0010_is_kept_whole_and_its_points_stand(
    app, race, make_app, new_database
):
    with app.app_context():
        rows = {
            name: [row._asdict() for row in db.session.execute(select(Base.metadata.tables[name]))]
            for name in ("players", "games", "races", "race_members", "race_rounds", "race_tries")
        }
    upgraded = make_app(DATABASE_URL=fill_database(new_database(), "0010", rows))
    for name in "races", "race_members", "race_tries":
        assert get_all_rows(upgraded)[name] == get_all_rows(app)[name] != set()
    for player in race.host, *race.members:
        cookie = player.client.get_cookie("player").value
        player.client = Player(upgraded).client
        player.client.set_cookie("player", cookie)
    for player in *race.members[2:], race.host:
        delete_data(player)
    assert get_shown_totals(race) == TOTALS[:2]
