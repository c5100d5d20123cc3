import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from models import DailyBoard, GameRecord, db
from tests.support.daily import begin_daily, open_daily, win_daily
from tests.support.database import count_rows
from tests.support.player import HTMX, Player, get_game_id
from web.daily import boards


@pytest.mark.both_databases
def test_everyone_has_one_attempt_at_the_same_board(app, ann, bob, clock):
    assert len(ann.get("/daily").all(having="data-start")) == 1
    assert count_rows(app, GameRecord) == 0
    game = begin_daily(ann)
    ann.lose(game)
    assert open_daily(ann) == game
    hers, his = ann.load_game(game), bob.load_game(open_daily(bob))
    assert (hers.layout, hers.start) == (his.layout, his.start)
    assert (len(hers.layout), hers.layout.count("*"), hers.no_guess) == (256, 40, True)
    clock.advance(86400)
    assert ann.load_game(open_daily(ann)).layout != hers.layout


def test_the_date_does_not_decide_the_board(app, ann, bob):
    layout = ann.load_game(open_daily(ann)).layout
    with app.app_context(), db.engine.begin() as connection:
        connection.execute(DailyBoard.__table__.delete())
    assert bob.load_game(open_daily(bob)).layout != layout


def test_the_first_reveal_must_be_the_marked_cell(ann):
    game = open_daily(ann)
    x, y = ann.load_game(game).start % 16, ann.load_game(game).start // 16
    assert "marked cell" in ann.move(game, f"reveal:{(x + 1) % 16},{y}", 409).text
    assert ann.get(game).status == ("ready", 0)


@pytest.mark.both_databases
def test_a_win_enters_the_days_table_and_no_other(ann, bob, clock):
    game = win_daily(ann, clock)
    ann.post("/player", name="Ann", game=get_game_id(game))
    assert bob.scores("/daily") == [("Ann", 60)]
    assert bob.scores(level="advanced", no_guess="on") == bob.scores(level="advanced") == []
    page = ann.get("/daily")
    assert page.id("countdown").text == "11 h 59 min"
    assert page.id("share").text == (
        "Minesweeper daily 2031-05-14: won in 60.000 s. Streak: 1. http://localhost/daily"
    )
    assert len(ann.get("/").cells) == 81
    clock.advance(86400)
    assert (bob.scores("/daily"), bob.scores("/daily", day="2031-05-14")) == ([], [("Ann", 60)])
    bob.get("/daily", 400, day="2031-05-16")


@pytest.mark.usefixtures("unhurried")
def test_a_pause_or_a_hint_keeps_a_win_out(ann, bob):
    for player, paths in (ann, ["pause", "resume"]), (bob, ["hint"]):
        game = begin_daily(player)
        for path in paths:
            player.post(f"{game}/{path}")
        player.finish(game)
        assert player.get("/daily").id("streak").text == "0 days"
    assert ann.scores("/daily") == []


def test_midnight_in_mid_game(ann, bob, clock):
    clock.set("2031-05-14 23:58")
    late = begin_daily(ann)
    win_daily(bob, clock, 119.999)
    clock.advance(0.001)
    assert "day was over" in ann.finish(late).text
    assert ann.scores("/daily", day="2031-05-14") == [("Anonymous", 119.999)]
    assert (ann.scores("/daily"), ann.get("/daily").id("streak").text) == ([], "0 days")
    assert open_daily(ann) != late


@pytest.mark.parametrize("take_up", [open_daily, begin_daily])
def test_yesterdays_open_board_says_so_and_leads_to_todays(ann, clock, take_up):
    clock.set("2031-05-14 23:59")
    game = take_up(ann)
    assert "day is over" not in ann.get(game).text
    clock.advance(60)
    page = ann.get(game)
    assert page.id("hint").text.startswith("This board’s day is over")
    assert [form["action"] for form in page.id("hint").all("form")] == ["/daily"]
    assert "data-leaving-note" not in page.id("game")


@pytest.mark.both_databases
def test_a_streak_lasts_until_a_day_is_missed_or_lost(ann, clock):
    def streak():
        return ann.get("/daily").id("streak").text

    for _ in range(2):
        win_daily(ann, clock)
        clock.advance(86400)
    assert streak() == "2 days"
    clock.advance(86400)
    assert streak() == "0 days"
    win_daily(ann, clock)
    clock.advance(86400)
    assert streak() == "1 day"
    ann.lose(begin_daily(ann))
    assert streak() == "0 days"


@pytest.mark.usefixtures("unhurried")
def test_the_board_is_its_players_alone_until_the_day_is_over(ann, bob, clock):
    game = win_daily(ann, clock)
    ann.get(f"{game}/replay")
    assert bob.get("/daily").id("scores").all("a") == []
    for status in (404, 200):
        bob.get(game, status)
        bob.get(f"{game}/replay", status)
        bob.get("/new", status, board_of=get_game_id(game))
        bob.post("/games", status, board_of=get_game_id(game))
        bob.post(f"{game}/review", status)
        clock.set("2031-05-15 00:00")


@pytest.mark.both_databases
def test_two_instances_that_deal_at_the_same_moment_agree(app, make_app, monkeypatch):
    both_have_dealt, deal = threading.Barrier(2, timeout=30), boards.deal_layout

    def deal_together(*arguments):
        layout = deal(*arguments)
        both_have_dealt.wait()
        return layout

    monkeypatch.setattr(boards, "deal_layout", deal_together)
    players = [Player(make_app()), Player(make_app())]
    with ThreadPoolExecutor(2) as threads:
        one, other = threads.map(lambda player: player.load_game(open_daily(player)), players)
    assert (one.layout, one.start, count_rows(app, DailyBoard)) == (other.layout, other.start, 1)


def test_the_countdown_asks_again_as_its_minutes_change_and_reloads_at_midnight(ann, clock):
    url = ann.get("/daily").id("time-left")["hx-get"]
    clock.advance(45)
    response = ann.client.get(url, headers=HTMX)
    assert ">11 h 59 min<" in response.text
    assert 'hx-trigger="every 17s,' in response.text
    assert "HX-Refresh" not in response.headers
    clock.advance(12 * 3600)
    assert ann.client.get(url, headers=HTMX).headers["HX-Refresh"] == "true"
