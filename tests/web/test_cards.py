"""What a card on the statistics page says, and which cards are folded."""

import pytest

from tests.web.history import add_games, add_verdict
from tests.web.test_stats import summaries
from web.stats import cards
from web.stats import summaries as summing

IMPORT = {"source": "import", "unranked": "import"}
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
        ({"unranked": "hinted"}, False),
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
    add_games(ann, "w", unranked="hinted")
    add_games(ann, "www", **CUSTOM)
    minor = ["Beginner · Classic unranked", "Beginner · Classic imported"]
    assert folded(ann) == minor
    monkeypatch.setattr(cards, "MOST_OPEN", 2)
    assert folded(ann) == ["Expert · Classic", *minor]


def test_a_try_counts_once_its_round_is_over(ann, clock, monkeypatch):
    monkeypatch.setattr(summing, "UNTALLIED_GAMES", 1)
    ends = round(clock.time() * 1000) + 60_000
    add_games(ann, "lw", source="race", unranked="race", secret_until=ends)
    add_games(ann, "www")
    assert list(summaries(ann)) == ["Beginner · Classic"]
    clock.advance(60)
    assert "3BV/s 2.00" in summaries(ann)["Beginner · Classic unranked"]
