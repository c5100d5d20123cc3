"""Trends, bests, and why games were lost."""

import pytest

from game.solver.losses import Loss
from tests.support.history import add_games, add_verdict
from web.admin.prune_games import prune
from web.rendering.charts import Axis
from web.stats import cards
from web.stats.loss_causes import classify_loss

pytestmark = pytest.mark.both_databases


def of_class(page, name):
    return [each for each in page.all(having="class") if name in each["class"].split()]


def causes(player):
    [found] = of_class(player.get("/stats"), "causes")
    return int(found["data-luck"]), int(found["data-mistakes"])


def test_trends_roll_and_are_also_given_in_words(ann):
    add_games(ann, "llllw" + "w" * 9, clock_ms=lambda place: 60_000 - 4000 * place)
    page = ann.get("/stats")
    trends = of_class(page, "trend")
    assert [trend.all("summary")[0].text for trend in trends] == [
        "Time latest 5: 16.0 s (was 36.0 s)",
        "3BV/s latest 5: 1.25 (was 0.56)",
        "Win rate latest 5: 100% (was 20%)",
    ]
    assert trends[0].all("svg")[0]["aria-label"] == (
        "Time, oldest first: 36.0 s; 32.0 s; 28.0 s; 24.0 s; 16.0 s"
    )
    assert [text.text for text in trends[1].all("text")][:2] == ["0.0", "0.5"]
    assert of_class(page, "progress")[0].text == (
        "You are getting quicker. You win more often than you did."
    )


@pytest.mark.parametrize(
    ("times", "words"),
    [
        ([10, 10, 10, 12, 12, 12], "slower lately"),
        ([10, 10, 10, 10.2, 3600, 10.2], "holding steady"),
    ],
)
def test_one_slow_game_makes_no_trend(ann, times, words):
    add_games(ann, "w" * 6, clock_ms=lambda place: round(times[place] * 1000))
    assert words in of_class(ann.get("/stats"), "progress")[0].text


def test_a_win_rate_has_no_trend_before_the_tenth_game(ann):
    add_games(ann, "wllwwwwll")
    assert [trend.all("summary")[0].text for trend in of_class(ann.get("/stats"), "trend")] == [
        "Time"
    ]


def test_a_long_trend_has_a_bounded_number_of_points(ann):
    add_games(ann, "w" * 1100, clock_ms=lambda place: 90_000 - 50 * place)
    time = of_class(ann.get("/stats"), "trend")[0]
    assert time.all("summary")[0].text == "Time latest 100: 37.5 s (was 82.5 s)"
    assert len(time.all("polyline")[0]["points"].split()) == 50


def test_an_axis_can_have_steps_below_one():
    axis = Axis.around([0.3, 0.7], 0, 100, finest=0.1)
    assert (axis.ticks, axis.digits) == ([0.3, 0.4, 0.5, 0.6, 0.7], 1)


def test_bests_lead_to_their_replays_or_once_pruned_to_their_results(app, ann, clock):
    def links():
        return {a.text: a["href"] for a in of_class(ann.get("/stats"), "bests")[0].all("a")}

    times, bbbv = [5000, 0, 8000, 9000].__getitem__, [10, 10, 40, 10].__getitem__
    games = add_games(ann, "wlww", clock_ms=times, bbbv=bbbv)
    bests = {"Time 5.000 s": games[0], "3BV/s 5.00": games[2], "Streak 2": games[3]}
    bests["Efficiency 4000%"] = games[2]
    assert links() == {words: f"{game}/replay?move=0" for words, game in bests.items()}
    clock.advance(2 * 86400)
    with app.app_context():
        prune(days=1)
    assert links() == bests


@pytest.mark.usefixtures("unhurried")
def test_the_verdict_on_a_loss_counts_it_as_luck_or_a_mistake(ann):
    unlucky = ann.start(board="*.../....", moves="reveal:0,0")
    ann.start(board="*.../....", moves="reveal:0,0")
    assert causes(ann) == (0, 0)
    assert "Bad luck" in ann.post(f"{unlucky}/verdict").text
    assert causes(ann) == (1, 0)
    careless = ann.start(board="*.../....", start="3,0", moves="reveal:0,0")
    assert "poor guess" in ann.post(f"{careless}/verdict").text
    assert causes(ann) == (1, 1)
    assert "Practise" not in ann.get("/stats").text  # A poor guess makes no puzzle.


@pytest.mark.parametrize(
    ("verdict", "loss", "expected"),
    [
        ("blunder", None, "mistake"),
        ("needless-guess", None, "mistake"),
        ("unknown", None, "unknown"),
        ("forced-guess", None, "luck"),
        ("forced-guess", Loss(0, 0.5, 1, 0.45), "luck"),
        ("forced-guess", Loss(0, 0.5, 1, 0.2), "mistake"),
        ("forced-guess", Loss(0, 0.5, 1, 0.5, wrong_flags=(2,)), "mistake"),
        ("forced-guess", Loss(0), "unknown"),
    ],
)
def test_a_forced_guess_is_bad_luck_unless_it_was_a_poor_one(verdict, loss, expected):
    assert classify_loss(verdict, 0.5, 0.5, loss and loss.to_json()) == expected


def test_a_loss_can_be_reviewed_later_and_pruned(app, ann, clock):
    lost, *_ = add_games(ann, "lwww")
    assert causes(ann) == (0, 0)
    add_verdict(ann, lost, "blunder")
    assert causes(ann) == (0, 1)
    clock.advance(2 * 86400)
    with app.app_context():
        prune(days=1)
    assert causes(ann) == (0, 0)


def test_only_the_latest_custom_boards_keep_a_summary(app, ann):
    add_games(ann, "wl" * 150, level="custom", width=lambda place: 5 + place % 90)
    page = ann.get("/stats")
    assert len(page.all("section")) == cards.MAX_CUSTOM_CARDS
    assert "you won 110 of 220" in page.id("other-boards").text
    assert "Games 4" in page.all("section")[0].text
