"""Provokes the answers to bad input, the guards' refusals and the failure pages."""

import threading

import pytest
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import Gone, ServiceUnavailable

from game.solver.budget import OutOfBudget
from tests.support.player import get_game_id
from tests.support.tour.requests import submit, visit
from web import rate_limits as limits
from web import solver_pool
from web.play import dealer


def bad_input(ann, **_):
    for query in (
        *("level=ж", "variant=ж", "no_guess=ж", "level=custom&width=0&height=0&mines=0"),
        *("board=", "board=../.", "board=.ж", "board=*", "board=.*&start=ж", "board=.*&start=9,9"),
    ):
        visit(ann, f"/new?{query}", 400)
    for url in ("/scores?period=ж", "/daily?day=ж", "/stats?page=ж"):
        visit(ann, url, 400)
    game = ann.start(moves="reveal:4,4", level="expert")
    for fields in (
        *({"moves": "ж"}, {"moves": "flag:0,0 " * 201}, {"batch": "ж"}, {"since": "ж"}),
        *({"earlier": "ж"}, {"earlier": "1=;" * 8}),
    ):
        submit(ann, f"{game}/moves", 400, **fields)
    for name in ("", "ж" * 25, "ж\0"):
        submit(ann, "/player", 400, name=name)
    for url in ("/player/delete", "/language"):
        submit(ann, url, 400)
    for url in (f"{game}/replay", f"/new?again={get_game_id(game)}"):
        visit(ann, url, 409)
    submit(ann, f"{game}/verdict", 409)
    submit(ann, f"{ann.start()}/pause", 409)
    ann.lose(game)
    submit(ann, f"{game}/hint", 409)
    for url in (f"{game}/replay?move=ж", f"{game}/timeline?after=ж"):
        visit(ann, url, 400)


def guards(ann, **_):
    for url in ("/games/0", "/0", "/stats?page=9", "/static/000000000000/0"):
        visit(ann, url, 404)
    submit(ann, "/help", 405)
    submit(ann, "/games", 403, headers={"Sec-Fetch-Site": "cross-site"})
    submit(ann, "/games", 413, board="." * 2**20)


def rate_limits(ann, patch, **_):
    with pytest.MonkeyPatch.context() as briefly:
        briefly.setattr(limits.limiter.limiter, "test", lambda *_: False)
        visit(ann, "/races/NONE", 429)
        for is_allowed in (lambda key: False, lambda key: key != "127.0.0.1"):
            briefly.setattr(
                limits.limiter.limiter, "hit", lambda _, key, *__, ask=is_allowed, **___: ask(key)
            )
            visit(ann, "/help", 429)


def failures(ann, patch, **_):
    hard = {"level": "custom", "no_guess": "on", "moves": "reveal:4,4"}
    with pytest.MonkeyPatch.context() as briefly:
        briefly.setattr(solver_pool, "_slots", threading.Semaphore(0))
        submit(ann, "/games", 503, **hard)
    patch.setitem(ann.app.config, "PROPAGATE_EXCEPTIONS", False)
    for error, status in [
        (OutOfBudget(), 409),
        (OperationalError(None, None, OSError()), 503),
        (ZeroDivisionError(), 500),
        (ServiceUnavailable(), 503),
        (Gone(), 410),
    ]:
        patch.setattr(dealer, "run_in_pool", failing(error))
        submit(ann, "/games", status, **hard)


def failing(error):
    def fail(*_):
        raise error

    return fail


STOPS = (bad_input, guards, rate_limits, failures)
