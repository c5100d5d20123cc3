import pytest

from tests import stored
from tests.web.player import Player


@pytest.fixture
def veteran(make_app, tmp_path):
    player = Player(make_app(DATABASE_URL=stored.restore("0001", tmp_path)))
    player.client.set_cookie("player", stored.COOKIE)
    return player


def test_old_games_and_scores_open_whole(veteran):
    assert veteran.scores() == [("Åse", 12.5)]
    assert veteran.get(stored.WON).id("status")["data-ms"] == "12500"
    assert veteran.get(stored.LOST).states["c-1-1"] == "wrong-flag"
    veteran.post(f"{stored.PAUSED}/resume")
    assert veteran.finish(stored.PAUSED).id("status")["data-ms"] == "3000"


def test_old_games_have_replays_and_count_in_the_statistics(veteran):
    assert veteran.get(f"{stored.WON}/replay").states == veteran.get(stored.WON).states
    assert len(veteran.post(f"{stored.LOST}/review").id("review").all("li")) == 2
    assert "Games 1 Wins 1 Win rate 100%" in veteran.get("/stats").text
