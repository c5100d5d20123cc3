"""Names that look the same are one name, in races, blocks and high scores."""

import pytest
from sqlalchemy import update

from models import BlockedName, RaceMember, Score, Standing, db
from tests.support.database import count_rows
from tests.support.operator import MODERATION, moderate
from tests.support.player import Player
from tests.support.races import HostedRace, get_member_url, get_totals
from web.queries.player_names import is_same_name, name_key

SAME = [
    *(("Lag 1", f"Lag 1{unseen}") for unseen in "\u200b\ufe0f\u2060\u00ad\u2800\u3164"),
    ("Lag 1", "\uff2cag\u2800\uff11"),
    ("Rude", "Rud\u0435"),
    ("Bob", "\u0412\u041e\u0412"),
    ("Bob", "B0b"),
    ("Bill", "BiII"),
    ("Nils", "\u039dils"),
    ("Eva", "E\u03bda"),
    ("Tom", "Torn"),
    ("Ida", "IDA"),
    ("100%", "1OO%"),
]
DISTINCT = [
    *(f"Lag {number}" for number in range(1, 61)),
    *("Åse", "Ase", "Bjørn", "Bjorn", "Björn", "Ella", "Eila", "Jo Ann", "Joann"),
    *("Анна", "Алла", "李", "王", "😀", "😃", "राम", "रम"),
]


@pytest.mark.parametrize(("one", "other"), SAME)
def test_look_alikes_are_one_name_and_a_stored_key_still_matches(one, other):
    assert is_same_name(one, other)
    assert name_key(other.casefold()) == name_key(name_key(other)) == name_key(other)


def test_ordinary_names_stay_apart():
    for name in DISTINCT:
        assert [each for each in DISTINCT if is_same_name(name, each)] == [name]


def test_a_race_refuses_a_look_alike(app):
    race = HostedRace(app, "Lag 1", "Lag 2")
    for name in ("Lag 1\u200b", "Lag 1\ufe0f", "L\u0430g 1"):
        assert "already" in Player(app).post(f"{race.url}/join", 409, name=name).text
        race.host.post(get_member_url(race, "Lag 2") + "/rename", 409, name=name)


def test_a_block_removes_finds_and_refuses_look_alikes(operator, ann):
    ann.win(10, "Tr\u043ell")
    assert "Tr\u043ell" in operator.get(MODERATION, name="rol").id("list-spellings").text
    moderate(operator, "block-name", name="Troll")
    assert ann.scores() == [("Anonymous", 10)]
    for name in ("Tr0ll", "TroII", "\u0422r\u03bfll", "Trøll"):
        assert "not allowed" in ann.post("/player", 400, name=name).text


@pytest.mark.both_databases
def test_keys_from_before_look_alikes_were_compared_still_match(app, ann):
    race = HostedRace(app, "Lag 1", "Other")
    ann.win(20, "Lag 1")
    with app.app_context():
        db.session.add(BlockedName(key="дичь1"))
        db.session.execute(update(Standing).values(name_key="lag 1"))
        for old, name in ("Lag 1", "Lag 1"), ("Other", "Lag 1\u200b"):
            member = update(RaceMember).filter_by(name=old)
            db.session.execute(member.values(name=name, name_key=name.casefold()))
        db.session.commit()
    ann.post("/player", 400, name="Дичь 1")
    Player(app).post(f"{race.url}/join", 409, name="LAG 1")
    assert {name for name, _ in get_totals(race)} == {"Lag 1", "Lag 1\u200b"}
    ann.win(30)
    assert ann.scores() == [("Lag 1", 20)]
    ann.win(10)
    assert ann.scores() == [("Lag 1", 10)]
    assert count_rows(app, Score) == 3
