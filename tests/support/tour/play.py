"""Visits boards, and asks for moves, hints and replays."""

from game.variants import VARIANTS
from tests.support.player import THREE_MINES, get_game_id
from tests.support.tour.requests import submit, visit, visit_replay
from web.play import apply_moves
from web.replay import reviews


def empty_pages(ann, **_):
    for url in ("/", "/help", "/scores", "/scores?period=day&no_guess=on", "/daily", "/stats"):
        visit(ann, url)
    for url in (
        "/daily?day=2031-01-01",
        "/daily/countdown",
        "/stats?deleted=on",
        "/manifest.webmanifest",
    ):
        visit(ann, url)
    for url in ("/new?level=custom", f"/new?board={THREE_MINES}&start=4,0", "/new/record"):
        visit(ann, url)


def variants(ann, **_):
    for variant in VARIANTS:
        for url in ("/new", "/new/variant", "/scores"):
            visit(ann, f"{url}?variant={variant}")
        submit(ann, "/games", variant=variant)
        game = ann.start(variant=variant, no_guess="on")
        submit(ann, f"{game}/hint", 409)
        ann.move(game, "reveal:4,4")
        submit(ann, f"{game}/hint", odds="on")
        ann.lose(game)
        visit_replay(ann, game)


def moves(ann, **_):
    submit(ann, "/games", board=THREE_MINES, moves="reveal:1,0")
    game = ann.start(board="*.-../...../....*", variant="negative")
    for move in (
        *("flag:0,0", "negative-flag:2,0", "question:4,2", "unmark:4,2", "reveal:1,0", "chord:1,0"),
        *("reveal:0,2", "reveal:0,2", "flag:4,0 flag:4,1"),
    ):
        ann.move(game, move)
        visit(ann, game)
    submit(ann, f"{game}/pause")
    visit(ann, game)
    ann.move(game, "reveal:4,2", 409)
    submit(ann, f"{game}/resume")
    visit(ann, f"{game}/board")
    ann.move(game, "reveal:4,2")
    visit_replay(ann, game)


def hints(ann, **_):
    for board, played in [
        (".*..*", "reveal:0,0 reveal:2,0"),
        ("*....*.", "reveal:1,0"),
        ("*.*/...", "reveal:0,1 reveal:1,1 reveal:2,1"),
        (".*..*", "reveal:0,0 flag:3,0 reveal:2,0"),
        (".*...", "reveal:0,0"),
    ]:
        game = ann.start(board=board, moves=played)
        submit(ann, f"{game}/hint")
        submit(ann, f"{game}/hint", odds="on")


def verdicts(ann, bob, **_):
    for board, played in [
        ("*....*.", "reveal:1,0 reveal:0,0"),
        ("*....*.", "reveal:1,0 reveal:3,0 reveal:5,0"),
        (".*..*", "reveal:0,0 reveal:1,0"),
        (".*..*.", "reveal:0,0 reveal:2,0 reveal:3,0 reveal:4,0"),
        (".*..*.*.", "reveal:0,0 reveal:2,0 reveal:5,0 reveal:6,0"),
        ("*....*.", "reveal:1,0 flag:2,0 chord:1,0"),
        ("*..", "reveal:0,0"),
    ]:
        game = ann.start(board=board, moves=played)
        submit(ann, f"{game}/verdict")
        visit_replay(ann, game)
    visit_replay(bob, game)
    visit(ann, f"/new?board_of={get_game_id(game)}")


def long_game(ann, patch, **_):
    patch.setattr(reviews, "SMALL_BOARD_PART_MOVES", 2)
    patch.setattr(apply_moves, "MAX_GAME_MOVES", 5)
    game = ann.start(board="/".join(["." * 40, "*" * 40] * 2))
    ann.move(game, "flag:0,0 unmark:0,0 reveal:0,0")
    submit(ann, f"{game}/moves", 409, moves="flag:0,1 unmark:0,1 flag:0,1")
    ann.move(game, "reveal:5,0 reveal:0,1")
    for after in "024":
        submit(ann, f"{game}/review", after=after)
    visit(ann, f"{game}/replay?move=0")


STOPS = (empty_pages, variants, moves, hints, verdicts, long_game)
