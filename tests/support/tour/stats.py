"""Visits the trends, the history with its filters, and its download."""

from tests.support.history import add_games, add_verdict
from tests.support.tour.requests import visit
from web.stats import cards


def trends(ann, bob, cat, **_):
    add_games(ann, "llllllwwwwww", clock_ms=lambda place: 50_000 - 3000 * place)
    add_games(bob, "wwwwwwllllll", clock_ms=lambda place: 10_000 + 3000 * place)
    add_games(cat, "wwwwww")
    add_games(cat, "wl" * 5, level="advanced")
    lost = add_games(cat, "l" * 10, level="expert")
    for game, verdict in zip(lost, ("blunder", "first", "unknown"), strict=False):
        add_verdict(cat, game, verdict)
    for player in (ann, bob, cat):
        visit(player, "/stats")


def filters(ann, patch, **_):
    patch.setattr(cards, "MAX_CUSTOM_CARDS", 1)
    patch.setattr("web.stats.views.GAMES_A_PAGE", 2)
    add_games(ann, "www", level="custom", positive_mines=lambda place: 10 + place)
    add_games(ann, "wppwpppw", source="import", unranked="import")
    for query in ("", "sort=time&page=2", "level=expert", "result=unfinished&after=1"):
        visit(ann, f"/stats?{query}")
    visit(ann, "/stats?after=ж", 400)
    assert ann.client.get("/stats.csv").data


STOPS = (trends, filters)
