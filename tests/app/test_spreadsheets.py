"""A name stays the same text when a spreadsheet opens one of the CSV files."""

import csv

import pytest

from tests.support.races import HostedRace

CONVERTED = [
    *("=1+1", "007", "1E5", "\uff11E5", "2.5e-3", "50%", "(12)", "$5", "kr 5", "5 kr"),
    *("TRUE", "false", "SANN", "Usann", "#N/A", "#DIV/0!"),
    *("1/2", "12:30", "7 PM", "9:30 a", "2031-05-14T12:00Z"),
    *("MAR1", "SEPT2", "1-des", "17. mai", "March 2031", "Friday, May 16, 2031"),
]
PLAIN = [
    *("Åse", "Jan", "May", "Mai", "E", "Sanne", "True North", "Anne-Marie", "O'Brien", "雷"),
    *("Ola2", "Tor 2", "Mari 7B", "Maria1", "Player 1", "R2D2", "2Pac", "A1", "E5", "🙂"),
]
CELLS = [f"'{name}" for name in CONVERTED] + PLAIN


def names_in(player, url):
    lines = player.client.get(url).data.decode("utf-8-sig").splitlines()
    return [row[0] for row in csv.reader(lines[1:])]


@pytest.mark.slow
def test_names_stay_text_in_a_players_history(ann):
    for name in CONVERTED + PLAIN:
        ann.win(name=name)
    assert names_in(ann, "/stats.csv") == CELLS


def test_names_stay_text_in_a_races_results(app):
    names = CONVERTED + PLAIN
    for half in slice(0, None, 2), slice(1, None, 2):  # Look-alike names can't join one race.
        race = HostedRace(app, *names[half])
        race.start()
        race.host.submit(f"{race.url}/finish")
        assert names_in(race.host, f"{race.url}/results.csv") == CELLS[half]
