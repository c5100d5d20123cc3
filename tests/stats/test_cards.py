"""What a card on the statistics page says, and which cards are folded."""

import pytest

from tests.support.history import add_games, add_verdict
from tests.support.stats import get_summaries
from web.stats import cards

pytestmark = pytest.mark.both_databases

IMPORT = {"source": "import", "unranked": "import"}
GIVEN = {"source": "given", "unranked": "given"}
CUSTOM = {"level": "custom", "unranked": "custom"}


def folded(player):
    others = player.get("/stats").id("other-cards")
    return [each.all("h2")[0].text for each in others.all("section")] if others else []


def test_imports_have_no_streak(ann):
    add_games(ann, "ww", **IMPORT)
    [card] = ann.get("/stats").all("section")
    assert "Best time" in card.text
    assert "streak" not in card.text.lower()


@pytest.mark.parametrize(
    ("values", "is_promised"),
    [
        ({}, True),
        (CUSTOM, True),
        (GIVEN, False),
        ({"source": "daily", "day": "2031-05-14", "unranked": "second-attempt"}, False),
    ],
)
def test_a_chart_is_promised_only_for_games_that_one_sets_out_to_play(ann, values, is_promised):
    add_games(ann, "w", **values)
    assert ("2 more wins" in ann.get("/stats").text) is is_promised


@pytest.mark.parametrize(
    ("losses", "reviewed", "words"),
    [
        (2, 0, "Nothing is reviewed yet."),
        (1, 1, "Your latest loss is reviewed."),
        (3, 1, "1 of your latest 3 losses is reviewed."),
        (2, 2, "2 of your latest 2 losses are reviewed."),
    ],
)
def test_a_card_says_how_many_losses_are_reviewed(ann, losses, reviewed, words):
    for game in add_games(ann, "l" * losses)[:reviewed]:
        add_verdict(ann, game, "blunder")
    assert words in ann.get("/stats").text


def test_minor_cards_are_folded(ann, monkeypatch):
    add_games(ann, "w" * 9, **IMPORT)
    assert folded(ann) == []
    add_games(ann, "ww")
    add_games(ann, "w", level="expert")
    add_games(ann, "w", **GIVEN)
    add_games(ann, "www", **CUSTOM)
    minor = ["Beginner · Classic unranked", "Beginner · Classic imported"]
    assert folded(ann) == minor
    monkeypatch.setattr(cards, "MAX_OPEN_CARDS", 2)
    assert folded(ann) == ["Expert · Classic", *minor]


def test_a_try_counts_once_its_round_is_over(ann, clock):
    ends = round(clock.time() * 1000) + 60_000
    add_games(ann, "lw", source="race", unranked="race", secret_until=ends)
    add_games(ann, "www")
    assert list(get_summaries(ann)) == ["Beginner · Classic"]
    clock.advance(60)
    assert "3BV/s 2.00" in get_summaries(ann)["Beginner · Classic unranked"]


@pytest.mark.usefixtures("unhurried")
@pytest.mark.parametrize("paths", [["pause", "resume"], ["hint"]])
def test_a_pause_or_a_hint_keeps_a_loss_in_the_win_rate_and_the_streak(ann, paths):
    ann.win()
    game = ann.start(moves="reveal:4,4")
    for path in paths:
        ann.post(f"{game}/{path}")
    ann.lose(game)
    [card] = get_summaries(ann).values()
    assert "Games 2 Wins 1 Win rate 50% Streak 0 Best streak 1" in card


@pytest.mark.parametrize("reason", ["paused", "hinted", "clock"])
def test_a_win_that_became_unranked_gives_no_time_or_streak(ann, reason):
    add_games(ann, "pw", unranked=reason, clock_ms=1000)
    [card] = get_summaries(ann).values()
    assert "Games 2 Wins 1 Win rate 50% Streak 0" in card
    assert "Best time" not in card
    add_games(ann, "w")
    add_games(ann, "w", unranked=reason, clock_ms=1000)
    [card] = get_summaries(ann).values()
    assert "Games 4 Wins 3 Win rate 75% Streak 1 Best streak 1 Best time 10.000 s" in card


def test_an_unranked_daily_win_joins_no_two_streaks(ann):
    for day, reason in (10, None), (11, "paused"), (12, None), (13, "late"):
        add_games(ann, "w", source="daily", day=f"2031-05-{day}", unranked=reason)
    assert "Games 4 Wins 4 Win rate 100%" in get_summaries(ann)["Daily board"]
    assert "Best streak 1" in get_summaries(ann)["Daily board"]
