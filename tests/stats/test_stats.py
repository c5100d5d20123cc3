from random import Random

import pytest

from models import Base
from tests.support.database import count_rows
from tests.support.player import THREE_MINES
from tests.support.stats import get_summaries
from web.play import dealer
from web.stats import views

pytestmark = pytest.mark.both_databases


def test_figures_for_each_kind_of_game(ann, bob, monkeypatch):
    random = Random(1)  # Some deals give a mean of exactly half a percent, which rounds either way.
    monkeypatch.setattr(dealer, "SystemRandom", lambda: random)
    games = [ann.win(10), ann.win(30)]
    ann.lose(ann.start(moves="reveal:4,4"))
    games.append(ann.win(14))
    ann.finish(ann.start(board=THREE_MINES))
    ann.win(variant="knight")
    bob.win(1)
    figures = [ann.load_game(game).metrics for game in games]
    speed, efficiency = (sum(getattr(f, n) for f in figures) / 3 for n in ("speed", "efficiency"))
    found = get_summaries(ann)
    assert list(found) == [
        "Beginner · Classic",
        "Beginner · Knight",
        "Custom · Classic 5 × 3 · 3 mines unranked",
    ]
    assert found["Beginner · Classic"] == (
        "Games 4 Wins 3 Win rate 75% Streak 1 Best streak 2 Best time 10.000 s "
        f"Median time 14.000 s 3BV/s {speed:.2f} Efficiency {efficiency:.0%}"
    )
    section = ann.get("/stats").all("section")[0]
    assert len(section.all("path", "transform")) == len(section.all("li")) == 3


def test_a_started_game_counts_as_not_won_once_it_is_left(ann):
    ann.start()
    ann.start(moves="reveal:4,4")
    assert get_summaries(ann) == {}
    ann.start()
    assert get_summaries(ann)["Beginner · Classic"].startswith("Games 1 Wins 0 Win rate 0%")


def test_the_history_is_paged_and_links_to_replays(ann, monkeypatch):
    monkeypatch.setattr(views, "GAMES_A_PAGE", 2)
    games = [ann.win() for _ in range(3)][::-1]
    first = ann.get("/stats").id("history")
    second = ann.get(first.all("a", "rel")[0]["href"]).id("history")
    links = [link["href"] for page in (first, second) for link in page.all("tbody")[0].all("a")]
    assert links == [f"{game}/replay?move=0" for game in games]
    ann.get("/stats", 400, page="0")
    assert "ends with page 2" in ann.get("/stats", 404, page="3").text


@pytest.mark.usefixtures("unhurried")
def test_a_player_deletes_all_their_data_and_no_one_elses(app, ann, bob):
    bob.post(bob.win(5, "Bob") + "/review")
    before = [count_rows(app, table) for table in Base.metadata.sorted_tables]
    game = ann.win(4, "Ann")
    ann.post(f"{game}/review")
    assert "Nothing was deleted" in ann.post("/player/delete", 400).text
    response = ann.client.post("/player/delete", data={"confirm": "on"})
    assert "has been deleted" in ann.get(response.location).text
    assert [count_rows(app, table) for table in Base.metadata.sorted_tables] == before
    ann.get(game, 404)
    assert ann.scores() == [("Bob", 5)]


def test_a_chart_appears_with_the_third_win_and_its_axis_fits_the_times(ann):
    ann.win(104)
    ann.win(101)
    [section] = ann.get("/stats").all("section")
    assert (section.all("svg"), "One more win" in section.text) == ([], True)
    ann.win(102.5)
    [section] = ann.get("/stats").all("section")
    ticks = [text.text for text in section.all("text") if text.text.isdigit()]
    assert ticks == ["101", "102", "103", "104", "1", "2", "3"]
    assert section.all("polyline")[0]["points"].split() == [
        "42.0,22.0",
        "191.0,136.0",
        "340.0,79.0",
    ]


def test_equal_times_can_be_charted(ann):
    for _ in range(3):
        ann.win(10)
    assert len(ann.get("/stats").all("path", "transform")) == 3
