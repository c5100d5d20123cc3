import json

import pytest
from sqlalchemy import select, update

from models import ReviewedMove, db
from tests.support.old_databases import release_0003
from tests.support.player import Player
from web.database.transactions import transaction

pytestmark = pytest.mark.usefixtures("unhurried")

OLD_GAME = f"/games/{release_0003.GAMES['reviewed loss']['id']}"


def norwegian(player):
    player.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "nb-NO"
    return player


def judgements(app):
    with app.app_context():
        return [tuple(row) for row in db.session.execute(select(ReviewedMove.__table__))]


def reasons(page):
    return [
        span.text for span in page.id("review").all("span", "class") if span["class"] == "reason"
    ]


@pytest.fixture
def upgraded(make_app, create_database, database_kind, clock):
    clock.set(release_0003.NOW)
    return make_app(DATABASE_URL=release_0003.load(create_database(database_kind)))


def test_two_players_who_ask_in_turn_get_hints_in_their_own_languages(ann, bob):
    wanted = {
        ann: ("Chances of a mine, in percent.", "so A (row 1, column 4) is safe."),
        norwegian(bob): ("Sjansen for mine, i prosent.", "så A (rad 1, kolonne 4) er trygg."),
    }
    games = {each: each.start(board=".*..*", moves="reveal:0,0 reveal:2,0") for each in wanted}
    for player in ann, bob, ann, bob:
        said = player.post(f"{games[player]}/hint", odds="on").id("hint").text
        assert said.startswith(wanted[player][0])
        assert said.endswith(wanted[player][1])


def test_a_review_is_stored_once_without_words_and_read_in_each_language(app, ann, bob):
    game = ann.start(board="*..*/....", moves="reveal:0,1 reveal:1,1 reveal:0,0")
    assert "Det fantes en trygg rute" in norwegian(bob).post(f"{game}/verdict").text
    bob.post(f"{game}/review")
    stored = judgements(app)
    assert "row" not in str(stored)
    assert "rad" not in str(stored)
    for _ in range(2):
        assert reasons(ann.get(f"{game}/replay"))[-1].endswith("row 2, column 3 are safe.")
        assert reasons(bob.get(f"{game}/replay"))[-1].endswith("rad 2, kolonne 3 er trygge.")
    assert judgements(app) == stored


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_review_stored_in_english_is_judged_again_for_a_norwegian(upgraded):
    ann, bob = Player(upgraded), norwegian(Player(upgraded))
    english, stored = reasons(ann.get(f"{OLD_GAME}/replay")), judgements(upgraded)
    assert bob.get(f"{OLD_GAME}/replay").id("review") is None
    assert judgements(upgraded) == stored

    for page in bob.post(f"{OLD_GAME}/review"), bob.get(f"{OLD_GAME}/replay"):
        assert [reason[:6] for reason in reasons(page)] == ["Tallet"] * 2
        assert "column" not in page.id("review").text
    assert reasons(ann.get(f"{OLD_GAME}/replay"))[0] == english[0]
    assert {row[:-2] for row in judgements(upgraded)} == {row[:-2] for row in stored}


@pytest.mark.slow
def test_a_new_proof_that_does_not_fit_the_stored_marks_is_left_untold(upgraded):
    with upgraded.app_context(), transaction():
        guess = update(ReviewedMove).filter_by(verdict="needless-guess")
        db.session.execute(guess.values(marks=json.dumps({0: "safe"})))
    page = norwegian(Player(upgraded)).post(f"{OLD_GAME}/review")
    assert len(reasons(page)) == 1
    assert "Det fantes en trygg rute." in page.id("review").all("li")[-1].text


def test_refusals_of_the_game_are_in_the_readers_language(ann):
    game = norwegian(ann).start(board=".*..*")
    assert "«hopp» er ikke et trekk" in ann.move(game, "hopp", 400).text
    assert "Ruten 9,9 er utenfor brettet" in ann.move(game, "reveal:9,9", 400).text
    assert "inneholder «x»" in ann.post("/games", 400, board=".x").text
    assert "Du får bare hint" in ann.post(f"{game}/hint", 409).text
