"""Wins that are too fast for a person, and the luck of a game."""

import pytest
from sqlalchemy import update

import models
from game.layout import Layout
from models import GameRecord, Score, db
from tests.support.daily import win_daily
from tests.support.player import Player, get_game_id
from web.play import apply_moves
from web.queries.games import find_game
from web.replay import reviews
from web.replay.luck import compute_survival_chance, format_chance
from web.scores import bot_check, leaderboard

WALL = "/".join([".......*."] * 8 + [".......**"])
"""Revealing 4,4 leaves the eight safe cells behind the wall, so its 3BV is 9."""
BEHIND = " ".join(f"reveal:8,{y}" for y in range(8))


@pytest.fixture(autouse=True)
def fair_play(app, monkeypatch):
    monkeypatch.setitem(app.config, "FAIR_PLAY", True)
    board = WALL.replace("/", "")
    monkeypatch.setattr(
        apply_moves, "deal_layout", lambda settings, _cell: Layout(settings.grid, board)
    )


@pytest.fixture
def win(clock):
    def win(player, ms, before=""):
        game = player.start(moves="reveal:4,4")
        clock.advance(ms / 1000)
        assert player.move(game, f"{before} {BEHIND}").status[0] == "won"
        return game

    return win


def listed(player, url="/scores", **query):
    """The times of the people, and of the programs."""
    bodies = player.get(url, **query).id("scores").all("tbody")
    people, programs = bodies[0], bodies[1:]
    assert not people.all(having="data-program")
    rows = [row for body in programs for row in body.all(having="data-program")]
    return [[int(row["data-ms"]) for row in each] for each in (people.all("tr"), rows)]


def change(app, table, **values):
    with app.app_context(), db.engine.begin() as connection:
        connection.execute(update(table).values(**values))


@pytest.mark.both_databases
def test_a_programs_win_is_listed_apart_and_leaves_the_persons_best(ann, bob, win):
    win(ann, 9000)
    game = win(ann, 400)
    page = ann.get(game)
    assert page.id("status")["data-unranked"] == "program"
    assert "too fast for a person" in page.text
    assert "Rank" not in page.id("placing").text
    assert page.id("to-scores")["href"].endswith("#programs")
    assert listed(bob) == listed(bob, period="day") == [[9000], [400]]
    assert bob.get("/scores").id("programs").text.startswith("Too fast for a person")
    assert "0.400" not in ann.get("/scores").id("records").text
    assert bob.get(f"{game}/replay").status[0] == "won"
    headlines = [p.text for p in ann.get("/").all("p", "class") if p["class"] == "headline"]
    assert headlines == ["9.000 s"]
    ranked, apart = ann.get("/stats").all("section", having="data-level")
    assert "Best streak 1 Best time 9.000 s" in ranked.text
    assert "1 win was too fast for a person" in apart.text
    assert not apart.all("dl")


def test_a_win_in_one_request_is_a_programs_unless_fair_play_is_off(app, ann, monkeypatch):
    ann.start(moves=f"reveal:4,4 {BEHIND}")
    assert listed(ann) == [[], [0]]
    monkeypatch.setitem(app.config, "FAIR_PLAY", False)
    ann.start(moves=f"reveal:4,4 {BEHIND}")
    assert listed(ann) == [[0], [0]]


@pytest.mark.parametrize(
    ("ms", "before", "unranked"),
    [
        (759, "", "program"),
        (760, "", None),
        (760, "reveal:4,4 chord:0,0 " * 20, None),
        (829, "flag:7,0 flag:7,0", "program"),
        (830, "flag:7,0 flag:7,0", None),
    ],
)
def test_only_moves_that_change_the_board_need_time(ann, win, ms, before, unranked):
    record = ann.load_game(win(ann, ms, before))
    assert (record.clock_ms, record.unranked) == (ms, unranked)


def test_a_slow_win_is_not_replayed_and_a_given_board_is_not_judged(ann, win, monkeypatch):
    monkeypatch.delattr(bot_check, "load_secret_recording")
    win(ann, 5000)
    given = ann.start(board=WALL, moves=f"reveal:4,4 {BEHIND}")
    assert ann.load_game(given).unranked == "given"
    assert listed(ann) == [[5000], []]


@pytest.mark.both_databases
def test_the_best_programs_are_listed_and_ones_own(app, ann, bob, win, monkeypatch):
    monkeypatch.setattr(leaderboard, "TOP_PROGRAMS", 2)
    for player, ms in [(ann, 400), (Player(app), 300), (Player(app), 200), (bob, 100), (bob, 150)]:
        win(player, ms)
    assert listed(bob) == [[], [100, 200]]
    assert listed(ann) == [[], [100, 200, 400]]
    [own] = ann.get("/scores").id("programs").all(having="aria-current")
    assert own["data-ms"] == "400"


def test_a_sent_solution_takes_no_daily_rank_or_streak(ann, bob, clock):
    win_daily(ann, clock, seconds=0)
    assert listed(bob, "/daily") == [[], [0]]
    assert not bob.get("/daily").id("programs").all("a")
    page = ann.get("/daily")
    assert page.id("streak").text == "0 days"
    assert "unranked" in page.id("share").text


def test_a_stored_win_gives_its_evidence_and_a_pruned_one_what_is_left(app, ann, win):
    game = get_game_id(win(ann, 750))
    with app.app_context():
        assert bot_check.is_too_fast(find_game(game))
        assert bot_check.gather_evidence(find_game(game)) == bot_check.Evidence(8 / 0.75, 12, None)
    change(app, GameRecord, cells="", layout=None)
    with app.app_context():
        assert not bot_check.is_too_fast(find_game(game))
        assert compute_survival_chance(find_game(game)) is None
    change(app, GameRecord, clock_ms=500)
    with app.app_context():
        assert bot_check.is_too_fast(find_game(game))


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("table", "values"), [(Score, {"hidden_by": 1}), (models.Player, {"is_blocked": True})]
)
def test_a_withheld_win_shows_no_rank_and_no_name(app, ann, bob, win, table, values):
    ann.post("/player", name="Rude")
    won, lost = win(ann, 9000), ann.start(board=WALL, moves="reveal:7,0")
    assert all("Rude" in bob.get(f"{game}/replay").text for game in (won, lost))
    change(app, table, **values)
    assert not any("Rude" in bob.get(f"{game}/replay").text for game in (won, lost))
    assert ann.get(won).id("placing") is bob.get(won).id("placing") is None
    assert ann.get(won).id("withheld")
    assert not bob.get(won).id("withheld")


def two_guesses(player):
    """The one mine is among three cells, and then between two. The second guess loses."""
    moves = "reveal:0,0 reveal:1,0 reveal:1,1"
    return player.start(board=".../.*./...", moves=moves)


@pytest.mark.usefixtures("unhurried")
def test_the_review_gives_the_chance_of_surviving_its_guesses(app, ann):
    game = two_guesses(ann)
    ann.post(f"{game}/verdict")
    with app.app_context():
        assert compute_survival_chance(find_game(get_game_id(game))) is None
    luck = ann.post(f"{game}/review").id("luck")
    assert luck.text == "The chance of surviving these 2 guesses was 33% ."
    with app.app_context():
        assert compute_survival_chance(find_game(get_game_id(game))) == pytest.approx(2 / 3 * 1 / 2)


@pytest.mark.usefixtures("unhurried")
def test_a_review_in_parts_adds_up_the_parts(ann, monkeypatch):
    monkeypatch.setattr(reviews, "SMALL_BOARD_PART_MOVES", 1)
    game = two_guesses(ann)
    first, second, third = (ann.post(f"{game}/review", after=n).id("luck").text for n in "012")
    assert first == "There was no guess to survive in these moves."
    assert second == "The chance of surviving this guess was 67% ."
    assert "this guess was 50%" in third
    assert "reviewed, the chance of surviving was 33%" in third


def test_a_small_chance_reads_as_one_in_so_many(app):
    with app.test_request_context():
        assert [format_chance(chance) for chance in (1, 0.999, 0.1, 0.004, 1 / 3e6, 0)] == [
            "100%",
            "99%",
            "10%",
            "1 in 250",
            "1 in 3,000,000",
            "less than 1 in 1,000,000,000,000",
        ]
