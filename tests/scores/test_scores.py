import pytest

from tests.support.player import THREE_MINES, Player, get_game_id
from web.scores import leaderboard

pytestmark = pytest.mark.both_databases


def test_an_empty_table_invites_a_game(ann):
    page = ann.get("/scores", level="expert")
    [link] = [link for link in page.all("a") if link.text == "Play Expert"]
    assert len(ann.get(link["href"]).cells) == 480


def test_a_win_is_in_its_own_table_at_once(ann, bob):
    game = ann.win(12.5, level="intermediate")
    assert (bob.scores(level="intermediate"), bob.scores()) == ([("Anonymous", 12.5)], [])
    [row] = bob.get("/scores", level="intermediate").all("tr", having="data-ms")
    assert row.text == f"1 Anonymous 12.500 s {ann.load_game(game).bbbv / 12.5:.2f} 2031-05-14"


def test_losses_and_given_boards_stay_out(ann):
    ann.lose(ann.start(moves="reveal:4,4"))
    assert "Unranked: the board was given" in ann.finish(ann.start(board=THREE_MINES)).text
    assert ann.scores() == []


def test_the_best_time_of_each_player_counts_and_the_earlier_game_takes_a_tie(ann, bob):
    ann.win(30, "Ann")
    bob.win(20, "Bob")
    ann.win(20)
    bob.win(20)
    ann.win(25)
    assert ann.scores() == [("Bob", 20), ("Ann", 20)]


def test_a_win_tells_its_rank_and_whether_it_is_a_personal_best(ann, bob):
    bob.win(5)
    assert "Rank 2 , and a personal best" in ann.get(ann.win(10)).id("placing").text
    assert "The personal best, 10.000 s, holds rank 2" in ann.get(ann.win(11)).id("placing").text


def test_the_later_of_two_equal_wins_is_told_the_lower_rank(ann, bob):
    first, second = ann.win(10), bob.win(10)
    assert ann.get(first).id("placing").text.startswith("Rank 1 ")
    assert bob.get(second).id("placing").text.startswith("Rank 2 ")


def test_naming_keeps_the_earlier_of_two_equal_wins(ann, bob):
    ann.win(10)
    bob.win(10, "Bob")
    ann.win(10, "Ann")
    assert ann.scores() == [("Ann", 10), ("Bob", 10)]


def test_a_name_goes_on_no_one_elses_score(ann, bob):
    bob.win(5)
    ann.win(10, "Ann")
    assert ann.scores() == [("Anonymous", 5), ("Ann", 10)]


def test_two_people_share_a_browser(ann):
    ann.win(10, "Ann")
    ann.win(8, "Kim")
    assert ann.scores() == [("Kim", 8), ("Ann", 10)]


def test_a_name_goes_on_anonymous_and_later_scores_and_is_remembered(ann):
    ann.win(10, level="intermediate")
    ann.post("/player", name="Ann")
    assert ann.get(ann.win(7)).id("name")["value"] == "Ann"
    ann.post("/player", name="Kim")
    assert (ann.scores(level="intermediate"), ann.scores()) == ([("Ann", 10)], [("Ann", 7)])


def test_spaces_and_case_make_no_second_row(ann):
    ann.win(10, "Ann Lee")
    ann.win(9, "  ann   LEE ")
    assert ann.scores() == [("ann LEE", 9)]


@pytest.mark.parametrize(
    "name", ["<b>Åse</b>", '"><i x="', "=1+1", "李雷", "مريم", "🙂", "👨‍👩‍👧‍👦" * 24, "x" * 24]
)
def test_a_name_is_shown_as_typed(ann, name):
    game = ann.win(10, name)
    assert ann.scores() == [(name, 10)]
    assert ann.get(game).id("name")["value"] == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "at least one of them visible"),
        (" \t ", "at least one of them visible"),
        ("\u200b\u3164\u2800", "at least one of them visible"),
        ("a\0", "control characters"),
        ("\u202eabc", "control characters"),
        ("x" * 25, "1 to 24 characters"),
        ("x" + "\u0301" * 300, "too long"),
    ],
)
def test_a_bad_name_is_refused(ann, name, cause):
    game = ann.win(10, "Ann")
    assert cause in ann.post("/player", 400, name=name, game=get_game_id(game)).text
    assert ann.scores() == [("Ann", 10)]


def test_periods_are_the_current_utc_day_week_and_month(ann, clock):
    for seconds, day in enumerate(["04-30 23:59", "05-11 23:59", "05-12 00:00", "05-14 00:00"], 1):
        clock.set(f"2031-{day}")
        ann.win(seconds)
    ann.post("/player", name="Ann")
    best = {period: ann.scores(period=period) for period in ("all", "month", "week", "day")}
    assert best == {
        "all": [("Ann", 1)],
        "month": [("Ann", 2)],
        "week": [("Ann", 3)],
        "day": [("Ann", 4)],
    }
    clock.set("2031-05-15 00:00")
    assert ann.scores(period="day") == []


def test_a_week_runs_on_over_new_year(ann, clock):
    clock.set("2031-12-31 12:00")  # A Wednesday.
    ann.win(10)
    clock.set("2032-01-01 12:00")
    assert (ann.scores(period="week"), ann.scores(period="month")) == ([("Anonymous", 10)], [])


def test_the_own_row_is_marked_and_shown_below_the_top(app, ann, bob, monkeypatch):
    monkeypatch.setattr(leaderboard, "TOP", 3)
    bob.win(1)
    for seconds in range(2, 6):
        Player(app).win(seconds)
    ann.win(9)

    def rows(player):
        found = player.get("/scores").all("tr", having="data-ms")
        return [(row.all("td")[0].text, "aria-current" in row) for row in found]

    assert rows(ann) == [("1", False), ("2", False), ("3", False), ("6", True)]
    assert rows(bob) == [("1", True), ("2", False), ("3", False)]


def test_an_unknown_filter_is_refused(ann):
    assert "Choose one of: all, month, week, day" in ann.get("/scores", 400, period="year").text


def test_with_no_filter_the_records_lead(ann, bob):
    record = bob.win(5, "Bob")
    ann.win(9, "Ann")
    ann.win(8, "Kim")
    bob.win(40, level="intermediate")
    ann.win(1, variant="knight")
    cards = {card["data-level"]: card for card in ann.get("/scores").id("records").all("li")}
    beginner, intermediate, expert = cards["beginner"], cards["intermediate"], cards["expert"]
    assert beginner.text.endswith("5.000 s Record Bob Your best 8.000 s")
    assert beginner.all("a")[1]["href"] == f"{record}/replay?move=0"
    assert intermediate.text.endswith("40.000 s Record Bob Your best No win yet")
    assert len(ann.get(expert.all("a")[1]["href"]).cells) == 480
    assert ann.get("/scores", period="all").id("records") is None


@pytest.mark.parametrize("top", [100, 1])
def test_the_link_to_ones_row_finds_the_name_last_used(ann, bob, monkeypatch, top):
    monkeypatch.setattr(leaderboard, "TOP", top)
    monkeypatch.setattr(leaderboard, "MAX_OWN_ROWS_BELOW", 1)
    for seconds, name in enumerate(["Ann", "Kim", "Lee"], 1):
        ann.win(seconds, name)
    [row] = ann.get("/scores").all("tr", having="id")
    assert (row["id"], row.all("bdi")[0].text) == ("you", "Lee")
    ann.post("/player", name="Newcomer")
    assert ann.get("/scores").id("you").all("bdi")[0].text == "Ann"
    assert bob.get("/scores").id("you") is None


def test_the_show_button_is_for_browsers_without_scripts(ann):
    page = ann.get("/scores")
    assert [b for b in page.all("button") if b.text == "Show"] == list(page.all("noscript")[0])
