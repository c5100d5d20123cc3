"""Which games are in play and which were left, for the statistics and for Play."""

import pytest

from tests.support.daily import begin_daily, open_daily, win_daily
from tests.support.database import update_game
from tests.support.old_databases.readings import history
from tests.support.player import THREE_MINES
from tests.support.stats import get_summaries
from web.admin.prune_games import prune

pytestmark = pytest.mark.both_databases

DAY = 86400


def served(player):
    """The width of the board at Play, and its state."""
    page = player.get("/")
    return sum(name.endswith("-0") for name in page.cells), page.status[0]


def test_a_daily_game_is_in_play_until_its_day_ends(ann, clock):
    begin_daily(ann)
    ann.win()
    assert history(ann.get("/stats")) == ["Won", "In play"]
    assert "Daily board" not in get_summaries(ann)
    clock.advance(DAY)
    assert history(ann.get("/stats")) == ["Won", "Left"]
    assert get_summaries(ann)["Daily board"].startswith("Games 1 Wins 0")


def test_a_daily_game_in_play_stays_out_of_the_figures(ann):
    ann.win()
    begin_daily(ann)
    ann.win(), ann.win(), ann.win()
    assert list(get_summaries(ann)) == ["Beginner · Classic"]


def test_opening_the_daily_board_leaves_no_game_but_beginning_it_does(ann, clock):
    ann.start(level="expert", moves="reveal:4,4")
    clock.advance(1)
    open_daily(ann)
    assert (history(ann.get("/stats")), get_summaries(ann)) == (["In play"], {})
    assert served(ann) == (30, "playing")
    begin_daily(ann)
    assert history(ann.get("/stats")) == ["In play", "Left"]
    assert served(ann) == (16, "playing")


def test_a_daily_board_that_was_opened_earlier_counts_from_its_first_click(ann, clock):
    open_daily(ann)
    ann.start(level="expert", moves="reveal:4,4")
    clock.advance(1)
    begin_daily(ann)
    assert history(ann.get("/stats")) == ["Left", "In play"]
    assert served(ann) == (16, "playing")


def test_a_given_board_leaves_no_game_until_its_first_click(ann, clock):
    ann.start(level="expert", moves="reveal:4,4")
    clock.advance(1)
    given = ann.start(board=THREE_MINES)
    assert (history(ann.get("/stats")), served(ann)) == (["In play"], (5, "ready"))
    ann.move(given, "reveal:1,0")
    assert history(ann.get("/stats")) == ["In play", "Left"]


def test_a_pruned_game_is_not_in_play(app, ann, clock):
    ann.start(level="expert", moves="reveal:4,4")
    clock.advance(2 * DAY)
    with app.app_context():
        prune(days=1)
    assert history(ann.get("/stats")) == ["Left"]


def test_two_games_can_be_in_play_at_once(ann, clock):
    laptop = ann.start(level="expert", moves="reveal:4,4")
    phone = ann.start(level="intermediate", moves="reveal:4,4")
    clock.advance(1)
    ann.move(laptop, f"flag:{ann.find_cells(laptop, '*')[0]}")
    assert history(ann.get("/stats")) == ["In play", "In play"]
    assert served(ann) == (30, "playing")
    ann.finish(laptop)
    assert served(ann) == (16, "playing")
    ann.lose(phone)
    assert served(ann) == (16, "ready")


def test_imports_leave_no_game_and_are_counted_apart(ann):
    ann.win(20)
    running = ann.start(level="expert", moves="reveal:4,4")
    for _ in range(7):
        update_game(ann, ann.win(5), source="import", unranked="import")
    assert history(ann.get("/stats")) == ["Won"] * 7 + ["In play", "Won"]
    assert ann.get("/").states == ann.get(running).states
    assert {title: text[:7] for title, text in get_summaries(ann).items()} == {
        "Beginner · Classic": "Games 1",
        "Beginner · Classic imported": "Games 7",
    }
    assert ann.get("/stats").id("history").all("tbody")[0].text.count("imported") == 7


def test_play_serves_an_unstarted_daily_board_only_on_its_day(ann, clock):
    open_daily(ann)
    assert served(ann) == (16, "ready")
    clock.advance(DAY)
    assert served(ann) == (9, "ready")


def test_both_pages_count_a_daily_streak_in_days(ann, clock):
    def streaks():
        return ann.get("/daily").id("streak").text, get_summaries(ann)["Daily board"]

    for day in (25, 26, 28):
        clock.set(f"2031-05-{day} 12:00")
        win_daily(ann, clock)
    days, figures = streaks()
    assert (days, "Streak 1 Best streak 2" in figures) == ("1 day", True)
    clock.set("2031-05-30 12:00")
    days, figures = streaks()
    assert (days, "Streak 0 Best streak 2" in figures) == ("0 days", True)


@pytest.mark.parametrize("ending", ["finish", "lose"])
def test_a_second_attempt_neither_adds_to_a_streak_nor_breaks_one(ann, bob, clock, ending):
    win_daily(ann, clock)
    second = begin_daily(bob)
    getattr(bob, ending)(second)
    update_game(
        bob, second, player_id=ann.load_game(open_daily(ann)).player_id, unranked="second-attempt"
    )
    clock.advance(DAY)
    win_daily(ann, clock)
    found = get_summaries(ann)
    assert "Streak 2 Best streak 2" in found["Daily board"]
    assert "Streak 0 Best streak 0" in found["Daily board unranked"]


def test_a_result_can_be_shared_after_midnight(ann, clock):
    game = win_daily(ann, clock)
    [link] = [a for a in ann.get(game).all("a") if a.text == "Share the result"]
    clock.advance(3 * DAY)
    assert ann.get(link["href"].partition("#")[0]).id("share").text == (
        "Minesweeper daily 2031-05-14: won in 60.000 s. Streak: 1. "
        "http://localhost/daily?day=2031-05-14"
    )


def test_custom_boards_share_a_best_time_only_with_their_like(ann):
    for seconds, width, mines in (5, 20, 60), (9, 20, 60), (7, 21, 60), (8, 20, 61):
        ann.win(seconds, level="custom", width=width, height=15, mines=mines)
    bests = {
        title: text.partition("Best time ")[2][:5] for title, text in get_summaries(ann).items()
    }
    assert bests == {
        "Custom · Classic 20 × 15 · 60 mines unranked": "5.000",
        "Custom · Classic 21 × 15 · 60 mines unranked": "7.000",
        "Custom · Classic 20 × 15 · 61 mines unranked": "8.000",
    }
