import pytest
from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from game.sources import Unranked
from models import AdminAction, BlockedName, DailyBoard, db
from tests.support.database import count_rows
from tests.support.operator import MODERATION, list_score_ids, moderate, undo
from tests.support.races import HostedRace
from web.admin import moderation_lists
from web.daily import boards

pytestmark = pytest.mark.both_databases


def people(player, **query):
    rows = player.get("/scores", **query).all("tr", having="data-ms")
    return [int(row["data-ms"]) // 1000 for row in rows if "data-program" not in row]


def test_new_scores_and_names_wait_until_they_are_passed(operator, ann):
    ann.win(10, "<b>Ann")
    (score,) = list_score_ids(operator)
    assert "<b>Ann" in operator.get("/admin").id("list-names").text
    operator.post(MODERATION, do="pass-score", score=score)
    page = operator.post(MODERATION, do="pass-name", name="<b>Ann")
    assert "Ann" not in page.text
    assert list_score_ids(operator, MODERATION, name="ANN") == [score]


def test_a_hidden_score_gives_way_and_comes_back(operator, ann):
    ann.win(20, "Ann")
    ann.win(10)
    best = list_score_ids(operator)[0]
    answer = operator.client.post(MODERATION, data={"do": "hide-score", "score": best})
    done = operator.get(answer.location).id("done")
    assert "Hid a score Ann · 10.000 s" in done.text
    assert "12:00 UTC" in done.text
    assert people(ann) == people(ann, period="day") == [20]
    assert "hidden already" in operator.post(MODERATION, 409, do="hide-score", score=best).text
    action = done.all(having="data-action")[0]["data-action"]
    undo(operator, action)
    assert people(ann) == [10]
    assert "undone already" in operator.post(MODERATION, 409, do="undo", action=action).text


def test_hiding_all_outlasts_the_undoing_of_one_and_spares_later_wins(operator, ann):
    ann.win(20)
    ann.win(10)
    best, other = list_score_ids(operator)
    one, every = (
        moderate(operator, "hide-score", score=best),
        moderate(operator, "hide-player", score=other),
    )
    undo(operator, one)
    ann.win(30)
    assert people(ann) == [30]
    undo(operator, every)
    assert people(ann) == [10]


def test_a_blocked_player_stays_out_with_later_wins(operator, ann, bob):
    bob.win(30)
    ann.win(20)
    action = moderate(operator, "block-player", score=list_score_ids(operator)[0])
    ann.win(10)
    assert people(bob) == [30]
    undo(operator, action)
    assert people(bob) == people(bob, period="week") == [10, 30]


def test_a_move_changes_the_game_too_and_is_undone_in_order(operator, ann):
    game = ann.win(10)
    (score,) = list_score_ids(operator)
    there = moderate(operator, "to-programs", score=score)
    assert (people(ann), ann.load_game(game).unranked) == ([], Unranked.PROGRAM)
    back = moderate(operator, "to-people", score=score)
    assert (people(ann), ann.load_game(game).unranked) == ([10], None)
    assert "Undo that first" in operator.post(MODERATION, 409, do="undo", action=there).text
    undo(operator, back)
    assert people(ann) == []
    undo(operator, there)
    assert (people(ann), ann.load_game(game).unranked) == ([10], None)


@pytest.mark.parametrize("is_on", [True, False])
def test_judging_is_offered_only_with_fair_play(operator, monkeypatch, is_on):
    monkeypatch.setitem(operator.app.config, "FAIR_PLAY", is_on)
    page = operator.get("/admin")
    [button] = [each for each in page.all("button") if each.text == "Judge stored scores"]
    assert ("disabled" in button) is not is_on
    assert ("FAIR_PLAY is off" in page.id("judging").text) is not is_on


def test_judging_moves_stored_scores_but_not_settled_ones(operator, ann, bob, monkeypatch):
    ann.win(60)
    ann.win(0.1)
    bob.win(0.1)
    for kind in ("to-programs", "to-people"):
        moderate(operator, kind, score=list_score_ids(operator)[0])
    assert "turned off" in operator.post(MODERATION, 409, do="judge").text
    monkeypatch.setitem(operator.app.config, "FAIR_PLAY", True)
    action = moderate(operator, "judge")
    assert people(ann) == [0, 60]
    assert "1 was too fast" in operator.get("/admin").text
    undo(operator, action)
    assert people(ann) == [0, 0]


def test_a_blocked_name_goes_at_once_and_is_given_back(operator, ann, bob):
    ann.win(10, "Rüde")
    bob.win(20, "R U D E")
    action = moderate(operator, "block-name", name="rude")
    assert ann.scores() == [("Anonymous", 10), ("Anonymous", 20)]
    assert "not allowed" in ann.post("/player", 400, name="RUDE").text
    bob.post("/player", name="Bob")
    undo(operator, action)
    ann.win(5)
    assert ann.scores() == [("Rüde", 5), ("Bob", 20)]
    assert count_rows(ann.app, BlockedName) == 0


def test_a_deleted_players_name_is_in_no_action(operator, ann):
    ann.win(10, "Dora")
    moderate(operator, "hide-score", score=list_score_ids(operator)[0])
    undo(operator, moderate(operator, "block-name", name="Dora"))
    ann.client.post("/player/delete", data={"confirm": "on"})
    with ann.app.app_context():
        assert db.session.scalars(select(AdminAction.details)).all() == ["{}"]
    assert "Blocked a name" in operator.get("/admin").text


def test_any_score_is_found_by_name_table_or_player(operator, ann, bob, monkeypatch):
    ann.win(10, "Åse Berg")
    ann.win(20, level="intermediate")
    bob.win(30, "Bob")
    bobs, longer, first = list_score_ids(operator)
    assert list_score_ids(operator, MODERATION, name=" aseb") == list_score_ids(
        operator, MODERATION, player_of=longer
    )
    assert list_score_ids(operator, MODERATION, name="aseb") == [first, longer]
    assert (
        list_score_ids(operator, MODERATION, name="%")
        == list_score_ids(operator, MODERATION, day="2031-05-14")
        == []
    )
    monkeypatch.setattr(moderation_lists, "ROWS_PER_PAGE", 1)
    assert list_score_ids(operator, MODERATION, table="beginner/classic/random", page=2) == [bobs]


def test_bad_input_is_refused_with_its_cause(operator):
    for cause, fields in {
        "Unknown do": {"do": "shout"},
        "no score with the id 7": {"do": "to-people", "score": 7},
        "no action with the id 7": {"do": "undo", "action": 7},
        "whole number": {"do": "hide-score"},
        "Nobody can have": {"do": "block-name", "name": " "},
    }.items():
        assert cause in operator.post(MODERATION, 400, **fields).text
    for field in ("table", "day", "list", "page", "score"):
        operator.get(MODERATION, 400, **{field: "?"})
    assert count_rows(operator.app, AdminAction) == 0


@pytest.mark.usefixtures("unhurried")
def test_the_operator_watches_todays_daily_win_but_no_unscored_game(operator, ann, bob, clock):
    size, mines = boards.SETTINGS.grid.size, boards.SETTINGS.mines.total
    with ann.app.app_context():
        # The first click opens all but the last cell, which mines surround.
        layout = ("*" * mines + ".").rjust(size, ".")
        db.session.merge(DailyBoard(day="2031-05-14", layout=layout, start=0))
        db.session.commit()
    won, lost = (player.client.post("/daily").location for player in (ann, bob))
    for player, game in (ann, won), (bob, lost):
        player.move(game, "reveal:0,0")
    clock.advance(30)
    ann.finish(won)
    bob.lose(lost)
    for url in (f"{won}/replay", f"/admin{lost}/replay"):
        operator.get(url, 404)
    assert operator.get(f"/admin{won}/replay").id("controls")["action"] == f"/admin{won}/replay"
    figures = operator.post("/admin/evidence", score=list_score_ids(operator)[0])
    assert "Survival" in figures.text
    assert not figures.all("form")
    assert operator.post(f"/admin{won}/review").id("luck")


def test_the_commands_do_the_same(run_command, operator, ann):
    ann.win(10, "Ann")
    (score,) = list_score_ids(operator)
    for command in (
        *(("scores", "hide", score), ("scores", "hide", score, "--all")),
        *(("scores", "move", score, "programs"), ("players", "block", score)),
    ):
        action = run_command(*command).split()[0]
        assert people(ann) == []
        assert "\tundone\t" in run_command("actions", "undo", action)
        assert people(ann) == [10]
    action = run_command("names", "block", "ANN").split()[0]
    assert ann.scores() == [("Anonymous", 10)]
    assert run_command("actions", "list", "--limit", "1").startswith(f"{action}\t")
    undo(operator, action)
    assert ann.scores() == [("Ann", 10)]
    assert "turned off" in run_command("scores", "judge", exit_code=1)


@pytest.mark.parametrize("do", ["hide-player", "block-player", "to-programs", "block-name"])
def test_an_action_that_fails_halfway_changes_nothing(operator, ann, monkeypatch, do):
    def fail(*_):
        raise OperationalError("", None, Exception("The disk is full."))

    ann.win(10, "Ann")
    (score,) = list_score_ids(operator)
    monkeypatch.setattr("web.scores.save_scores.period_starts", fail)
    monkeypatch.setattr("web.admin.hide_scores.rebuild_standings", fail)
    operator.post(MODERATION, 503, do=do, score=score, name="Ann")
    assert ann.scores() == [("Ann", 10)]
    assert count_rows(ann.app, AdminAction) == count_rows(ann.app, BlockedName) == 0


def test_a_name_that_only_a_race_has_is_listed_found_and_passed(app, operator):
    HostedRace(app, "Rude")
    assert "Rude" in operator.get("/admin").id("list-names").text
    assert "Rude" not in operator.post(MODERATION, do="pass-name", name="Rude").text
    assert "Rude" in operator.get(MODERATION, name="rud").id("list-spellings").text


def test_undo_hiding_beside_a_score_brings_back_that_one(operator, ann):
    ann.win(20)
    ann.win(10)
    best, other = list_score_ids(operator)
    single = moderate(operator, "hide-score", score=other)
    moderate(operator, "hide-player", score=best)
    buttons = operator.get(MODERATION, score=other).all("button")
    [do] = [button["value"] for button in buttons if button.text == "Undo hiding"]
    assert moderate(operator, do, score=other) == single
    assert people(ann) == [20]
    shown = moderate(operator, do, score=best)
    assert people(ann) == [10]
    operator.post(MODERATION, 409, do=do, score=best)
    undo(operator, shown)
    assert people(ann) == [20]


@pytest.mark.parametrize("name", ["Rude Word", "Not In Use"])
def test_an_undone_block_says_which_name(operator, ann, name):
    ann.win(10, "Rude Word")
    undo(operator, moderate(operator, "block-name", name=name))
    assert f"Undone: Blocked a name {name}" in operator.get("/admin").id("list-actions").text
