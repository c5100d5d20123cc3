"""Visits the high scores, the player's names and the daily board."""

from models import DailyBoard, db
from tests.support.player import get_game_id
from tests.support.tour.requests import NAME, submit, visit, visit_replay
from web.admin.prune_games import prune
from web.daily import boards


def scores(ann, bob, patch, **_):
    patch.setattr("web.stats.views.GAMES_A_PAGE", 2)
    patch.setattr("web.stats.summaries.MEDIAN_WINS", 2)
    visit_replay(ann, bob.win(5))
    for seconds, name in (20, None), (10, NAME), (30, None):
        game = ann.win(seconds, name)
        visit(ann, "/stats")
        visit(ann, game)
    submit(ann, "/player", name=NAME)
    visit(bob, "/player")
    submit(ann, "/player/names/correct", old=NAME, name=NAME.upper())
    for done in ("saved", "corrected", "removed"):
        visit(ann, f"/player?done={done}")
    submit(ann, "/player/names/remove", 400, old="ж")
    visit_replay(bob, game)
    for _ in range(2):
        ann.start(moves="reveal:4,4", level="expert")
    for url in ("/", "/scores", "/stats", "/stats?page=2", "/new/record"):
        visit(ann, url)
    for url in ("/scores?by=streak", "/scores/bests", f"/scores/bests/{get_game_id(game)}"):
        visit(bob, url)
    submit(bob, f"{game}/hesitations")
    bob.finish(bob.start(board_of=get_game_id(game), moves="reveal:4,4"))


def daily(ann, bob, cat, clock, **_):
    grid, mines = boards.SETTINGS.grid, boards.SETTINGS.mines.total
    with ann.app.app_context():
        # The first click opens all but the last cell, which mines surround.
        layout = ("*" * mines + ".").rjust(grid.size, ".")
        db.session.merge(DailyBoard(day="2031-05-14", layout=layout, start=0))
        db.session.commit()
    last_row, safe = grid.height - 1, grid.width - 1
    for player, column in (ann, safe), (bob, 0), (cat, safe):
        game = player.client.post("/daily").location
        visit(player, game)
        player.move(game, f"reveal:{column},{last_row}", 409)
        player.move(game, "reveal:0,0")
        visit(player, "/daily")
        if player is cat:
            submit(player, f"{game}/hint")
        clock.advance(5)
        player.move(game, f"reveal:{column},{last_row}")
        if player is bob:
            submit(player, f"{game}/verdict")
            visit(player, f"{game}/replay", 409)
        else:
            visit_replay(player, game)
        for url in ("/daily", "/stats"):
            visit(player, url)
    clock.advance(86400)
    visit(ann, "/daily?day=2031-05-14")


def pruned(ann, clock, **_):
    game = ann.start(board="*....*.", moves="reveal:1,0 reveal:0,0")
    clock.advance(91 * 86400)
    with ann.app.app_context():
        prune(days=90)
    visit(ann, game)
    visit(ann, f"{game}/replay", 409)
    visit(ann, "/stats")
    submit(ann, "/player/delete", confirm="on")


STOPS = (scores, daily, pruned)
