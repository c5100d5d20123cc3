"""The requests that a page's outbox sends during a game."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from models import Unranked
from web.clock import now
from web.htmx import is_htmx, see_other
from web.play.forms import read_batch
from web.play.records import changing, own_game
from web.play.rendering import render_turn
from web.play.turns import Turn, take_turn

blueprint = Blueprint("moves", __name__, url_prefix="/games/<game_id>")


@blueprint.post("/moves")
def play(game_id: str) -> ResponseReturnValue:
    batch = read_batch(request.form)
    return answer(take_turn(lambda: own_game(game_id, lock=True), batch))


@blueprint.post("/pause")
def pause(game_id: str) -> ResponseReturnValue:
    with changing(game_id) as record:
        game = record.load()
        game.pause()
        record.store(game, now())
        record.unrank(Unranked.PAUSED)
    return answer(Turn.catching_up(record, "paused"))


@blueprint.post("/resume")
def resume(game_id: str) -> ResponseReturnValue:
    with changing(game_id) as record:
        game = record.load()
        if game.resume():
            record.store(game, now())
    return answer(Turn.catching_up(record, "resumed"))


@blueprint.get("/board")
def catch_up(game_id: str) -> ResponseReturnValue:
    """For a page that has been out of sight."""
    return answer(Turn.catching_up(own_game(game_id)))


def answer(turn: Turn) -> ResponseReturnValue:
    if is_htmx():
        return render_turn(turn)
    return see_other(url_for("pages.show", game_id=turn.record.id))
