"""A visit to every page, in every state, and to every kind of refusal."""

import pytest
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import Gone, ServiceUnavailable

from game.levels import LEVELS
from game.moves import Action
from game.solver.budget import OutOfBudget
from game.variants import VARIANTS
from models import DailyBoard, db
from tests.web.made_up import CODE
from tests.web.operator import TOKEN
from tests.web.player import HTMX, THREE_MINES, id_of
from tests.web.racing import Racing
from web.core.http import early_refusals, limits
from web.core.workers import pool
from web.daily import boards
from web.operating.pruning import prune
from web.play import dealer
from web.replay import reviews, timelines, winding
from web.scores.periods import PERIODS

NAME = "Ζωή"
MACHINE_WORDS = {
    *(*LEVELS, "custom", *VARIANTS, *PERIODS, *Action),
    *("en", CODE, "no_guess", "on", "off", "true", "false", "GET", "HEAD", "OPTIONS", "POST"),
    *("days", "minutes"),
}
"""What a request is written with. A refusal may quote these."""


def see(player, url, status=200, method="GET", headers=None, **fields):
    """As a page, and as a fragment."""
    for kind in ({}, HTMX):
        answer = player.client.open(url, method=method, data=fields, headers=kind | (headers or {}))
        assert answer.status_code in (status, 303), (url, answer.status)


def ask(player, url, status=200, **fields):
    see(player, url, status, "POST", **fields)


def look_back(player, game):
    for address in (game, f"{game}/replay", f"{game}/replay?move=0", f"{game}/timeline"):
        see(player, address)
    ask(player, f"{game}/review")
    see(player, f"{game}/replay")


def empty_pages(ann, **_):
    for url in ("/", "/help", "/scores", "/scores?period=day&no_guess=on", "/daily", "/stats"):
        see(ann, url)
    for url in ("/daily?day=2031-01-01", "/stats?deleted=on", "/manifest.webmanifest"):
        see(ann, url)
    for url in ("/new?level=custom", f"/new?board={THREE_MINES}&start=4,0", "/new/record"):
        see(ann, url)


def variants(ann, **_):
    for variant in VARIANTS:
        for url in ("/new", "/new/variant", "/scores"):
            see(ann, f"{url}?variant={variant}")
        ask(ann, "/games", variant=variant)
        game = ann.start(variant=variant, no_guess="on")
        ask(ann, f"{game}/hint", 409)
        ann.move(game, "reveal:4,4")
        ask(ann, f"{game}/hint", odds="on")
        ann.lose(game)
        look_back(ann, game)


def moves(ann, **_):
    ask(ann, "/games", board=THREE_MINES, moves="reveal:1,0")
    game = ann.start(board="*.-../...../....*", variant="negative")
    for move in (
        *("flag:0,0", "negative-flag:2,0", "question:4,2", "unmark:4,2", "reveal:1,0", "chord:1,0"),
        *("reveal:0,2", "reveal:0,2", "flag:4,0 flag:4,1"),
    ):
        ann.move(game, move)
        see(ann, game)
    ask(ann, f"{game}/pause")
    see(ann, game)
    ann.move(game, "reveal:4,2", 409)
    ask(ann, f"{game}/resume")
    see(ann, f"{game}/board")
    ann.move(game, "reveal:4,2")
    look_back(ann, game)


def hints(ann, **_):
    for board, played in [
        (".*..*", "reveal:0,0 reveal:2,0"),
        ("*....*.", "reveal:1,0"),
        ("*.*/...", "reveal:0,1 reveal:1,1 reveal:2,1"),
        (".*..*", "reveal:0,0 flag:3,0 reveal:2,0"),
        (".*...", "reveal:0,0"),
    ]:
        game = ann.start(board=board, moves=played)
        ask(ann, f"{game}/hint")
        ask(ann, f"{game}/hint", odds="on")


def lessons(ann, **_):
    for url in ("/learn", "/learn/first-game"):
        see(ann, url)
    see(ann, "/learn/ж", 404)
    for cell in ("0,1", "0,2", "2,1"):
        for action in ("reveal", "flag"):
            ask(ann, "/learn/one-two", step=1, cell=cell, action=action)
    for cell in ("2,0", "3,0"):
        ask(ann, "/learn/guessing", step=1, cell=cell)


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
        ask(ann, f"{game}/verdict")
        look_back(ann, game)
    look_back(bob, game)
    see(ann, f"/new?board_of={id_of(game)}")


def puzzles(ann, **_):
    game = ann.start(board=".*...*.", moves="reveal:0,0 reveal:2,0 reveal:5,0")
    ask(ann, f"{game}/review")
    for url in ("/learn", "/puzzles", "/puzzles/mistakes", "/puzzles/mistakes?page=2"):
        see(ann, url)
    puzzle = ann.client.post("/puzzles", data={"game": id_of(game), "move": 3}).location
    ask(ann, f"{puzzle}/solution")
    for cell in ("1,0", "6,0", "3,0"):
        ask(ann, f"{puzzle}/answer", cell=cell)
    ask(ann, f"{puzzle}/answer", 400, cell="0,0")
    ask(ann, "/puzzles", 409, game=id_of(game), move="1")
    see(ann, "/puzzles/0", 404)
    see(ann, ann.client.post("/puzzles", data={"variant": "knight"}).location)


def long_game(ann, patch, **_):
    patch.setattr(winding, "STEP_WORK", 100)
    patch.setattr(winding, "BOOKMARK_EVERY", 100)
    patch.setattr(timelines, "LONG_MOVES", 100)
    patch.setattr(reviews, "SMALL_BOARD_PART_MOVES", 100)
    game = ann.start(board="/".join(["." * 40, "*" * 40] * 2))
    for _ in range(8):
        ann.move(game, " ".join(["flag:0,0 unmark:0,0"] * 100))
    ann.move(game, "reveal:0,0 reveal:0,1")
    ask(ann, f"{game}/verdict", 202)
    see(ann, f"{game}/replay?move=1600", 202)
    ask(ann, f"{game}/review", 202, after="1600")
    ask(ann, f"{game}/review")
    see(ann, f"{game}/replay?move=0")


def scores(ann, bob, patch, **_):
    patch.setattr("web.stats.views.GAMES_A_PAGE", 2)
    patch.setattr("web.stats.summaries.MEDIAN_WINS", 2)
    look_back(ann, bob.win(5))
    for seconds, name in (20, None), (10, NAME), (30, None):
        game = ann.win(seconds, name)
        see(ann, "/stats")
        see(ann, game)
    ask(ann, "/player", name=NAME)
    see(bob, "/player")
    ask(ann, "/player/names/correct", old=NAME, name=NAME.upper())
    for done in ("saved", "corrected", "removed"):
        see(ann, f"/player?done={done}")
    ask(ann, "/player/names/remove", 400, old="ж")
    look_back(bob, game)
    for _ in range(2):
        ann.start(moves="reveal:4,4", level="expert")
    for url in ("/", "/scores", "/stats", "/stats?page=2", "/new/record"):
        see(ann, url)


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
        see(player, game)
        player.move(game, f"reveal:{column},{last_row}", 409)
        player.move(game, "reveal:0,0")
        see(player, "/daily")
        if player is cat:
            ask(player, f"{game}/hint")
        clock.advance(5)
        player.move(game, f"reveal:{column},{last_row}")
        look_back(player, game)
        for url in ("/daily", "/stats"):
            see(player, url)
    clock.advance(86400)
    see(ann, "/daily?day=2031-05-14")


def races(ann, bob, cat, clock, **_):
    ask(ann, "/races", 400, minutes="0")
    race = ann.client.post("/races").location

    def look():
        for player in (ann, bob, cat):
            for url in (race, f"{race}?joined=on", f"{race}/standings"):
                see(player, url)

    ask(ann, f"{race}/start", 409)
    ask(bob, f"{race}/join", name=NAME)
    ask(cat, f"{race}/join", 409, name=NAME)
    look()
    ask(ann, f"{race}/start")
    look()
    clock.advance(6)
    see(bob, race)
    game = bob.client.post(f"{race}/play").location
    start = bob.stored(game).start
    bob.move(game, f"reveal:{start % bob.stored(game).width},{start // bob.stored(game).width}")
    ask(cat, f"{race}/join", name=NAME * 2)
    ask(ann, f"{race}/door", closed="on")
    look()
    ask(ann, f"{race}/finish")
    look()
    for url in ("/races", f"{race}/results.csv"):
        see(ann, url)
    see(bob, f"{race}/results.csv", 403)
    see(bob, "/races?code=ж", 404)


def race_games(ann, bob, clock, **_):
    race = Racing(ann.app, level="expert")
    for player, name in (ann, NAME), (bob, NAME * 2):
        ask(player, f"{race.url}/join", name=name)
    race.start()
    unfinished, lost = race.play(bob), race.play(ann)
    ann.lose(lost)
    won = race.play(ann)
    ann.finish(won)
    for _ in range(2):
        for url in (lost, won, f"{race.url}/progress?round=1&playing=on", "/stats", "/"):
            see(ann, url)
        see(bob, unfinished)
        clock.advance(300)
    see(ann, f"{won}/replay")


def pruned(ann, clock, **_):
    game = ann.start(board="*....*.", moves="reveal:1,0 reveal:0,0")
    clock.advance(91 * 86400)
    with ann.app.app_context():
        prune(days=90)
    see(ann, game)
    see(ann, f"{game}/replay", 409)
    see(ann, "/stats")
    ask(ann, "/player/delete", confirm="on")


def operating(ann, patch, **_):
    see(ann, "/admin", 404)
    patch.setitem(ann.app.config, "ADMIN_TOKEN", TOKEN)
    see(ann, "/admin")
    ask(ann, "/admin/sign-out", 403)
    ask(ann, "/admin", 403, token="ж")
    ask(ann, "/admin", token=TOKEN)
    see(ann, "/admin")
    see(ann, "/admin?pruned=later", headers={"X-Forwarded-For": "192.0.2.1"})
    ask(ann, "/admin/prune", days="1000")
    ask(ann, "/admin/prune", 400, days="0")
    see(ann, "/privacy")
    patch.setitem(ann.app.config, "CONTACT", NAME)
    patch.setitem(ann.app.config, "KEEP_DAYS", 90)
    for url in ("/admin", "/privacy"):
        see(ann, url)


def moderating(ann, bob, patch, **_):
    patch.setitem(ann.app.config, "ADMIN_TOKEN", TOKEN)
    ask(ann, "/admin", token=TOKEN)
    game = bob.win(name=NAME)
    score = ann.get("/admin").all(having="data-score")[0]["data-score"]
    for deed in ("hide-score", "to-programs", "block-player", "block-name"):
        see(ann, f"/admin/moderation?name={NAME}")
        ann.post("/admin/moderation", do=deed, score=score, name=NAME)
        ask(ann, "/admin/moderation", 409, do=deed, score=score, name=NAME)
    ask(ann, "/admin/evidence", score=score)
    for url in ("/admin/moderation", f"/admin{game}/replay", f"/admin{game}/timeline"):
        see(ann, url)


def bad_input(ann, **_):
    for query in (
        *("level=ж", "variant=ж", "no_guess=ж", "level=custom&width=0&height=0&mines=0"),
        *("board=", "board=../.", "board=.ж", "board=*", "board=.*&start=ж", "board=.*&start=9,9"),
    ):
        see(ann, f"/new?{query}", 400)
    for url in ("/scores?period=ж", "/daily?day=ж", "/stats?page=ж"):
        see(ann, url, 400)
    game = ann.start(moves="reveal:4,4", level="expert")
    for fields in (
        *({"moves": "ж"}, {"moves": "flag:0,0 " * 201}, {"batch": "ж"}, {"since": "ж"}),
        *({"earlier": "ж"}, {"earlier": "1=;" * 8}),
    ):
        ask(ann, f"{game}/moves", 400, **fields)
    for name in ("", "ж" * 25, "ж\0"):
        ask(ann, "/player", 400, name=name)
    for url in ("/player/delete", "/language"):
        ask(ann, url, 400)
    for url in (f"{game}/replay", f"/new?again={id_of(game)}"):
        see(ann, url, 409)
    ask(ann, f"{game}/verdict", 409)
    ask(ann, f"{ann.start()}/pause", 409)
    ann.lose(game)
    ask(ann, f"{game}/hint", 409)
    for url in (f"{game}/replay?move=ж", f"{game}/timeline?after=ж"):
        see(ann, url, 400)


def guards(ann, **_):
    for url in ("/games/0", "/0", "/stats?page=9", "/static/000000000000/0"):
        see(ann, url, 404)
    ask(ann, "/help", 405)
    ask(ann, "/games", 403, headers={"Sec-Fetch-Site": "cross-site"})
    ask(ann, "/games", 413, board="." * 2**20)
    see(ann, "/", 400, headers={"Host": "a..b"})
    late = {}
    early_refusals.refuse_as_late(late)
    assert ann.client.get("/", environ_overrides=late).status_code == 503


def rate_limits(ann, patch, **_):
    for allowance in vars(limits).copy().values():
        if isinstance(allowance, limits.Allowance):
            for sender in ("by_player", "by_address"):
                patch.setitem(limits.BY_ENDPOINT, "help.show", allowance._replace(**{sender: 0}))
                see(ann, "/help", 429)


def failures(ann, patch, **_):
    hard = {"level": "custom", "no_guess": "on", "moves": "reveal:4,4"}
    with pytest.MonkeyPatch.context() as briefly:
        briefly.setattr(pool, "_run", failing(pool.process.TooLate()))
        ask(ann, "/games", 503, **hard)
    patch.setitem(ann.app.config, "PROPAGATE_EXCEPTIONS", False)
    for error, status in [
        (OutOfBudget(), 409),
        (OperationalError(None, None, OSError()), 503),
        (ZeroDivisionError(), 500),
        (ServiceUnavailable(), 503),
        (Gone(), 410),
    ]:
        patch.setattr(dealer, "run_in_pool", failing(error))
        ask(ann, "/games", status, **hard)


def failing(error):
    def fail(*_):
        raise error

    return fail


STOPS = (
    *(empty_pages, variants, moves, hints, verdicts, long_game, scores, daily, pruned),
    puzzles,
    lessons,
    races,
    race_games,
    *(operating, moderating, bad_input, guards, rate_limits, failures),
)
