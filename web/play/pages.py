"""Showing and starting games."""

from functools import partial

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from models import Unranked
from web.htmx import is_htmx, page_or_fragment, see_other, with_address
from web.identity import private_id
from web.play import records, starting
from web.play.forms import read_batch
from web.play.rendering import render_custom_faults, render_game, render_turn
from web.play.results import result_of
from web.play.settings import BadCustomBoard
from web.play.sweeping import sweep_if_due
from web.play.turns import take_turn

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def home() -> str:
    record = records.latest_game()
    if record is None or record.state.is_over or record.is_pruned:
        record = starting.undealt(records.last_settings())
    return render_game(record)


@blueprint.get("/new")
def covered_board() -> str:
    """A board that becomes a game at its first click."""
    record = starting.requested_game(request.args)
    return render_game(record, request.args if record.unranked is Unranked.GIVEN else None)


@blueprint.post("/games")
def start() -> ResponseReturnValue:
    batch = read_batch(request.form)
    sweep_if_due()
    game_id = private_id(f"batch {batch.id}")
    make = partial(starting.requested_game, request.form)
    turn = take_turn(lambda: starting.save_once(game_id, make), batch)
    url = url_for(".show", game_id=game_id)
    if not is_htmx():
        return see_other(url)
    return with_address(render_turn(turn) if batch.moves else render_game(turn.record), url)


@blueprint.get("/games/<game_id>")
def show(game_id: str) -> str:
    record = records.visible_game(game_id)
    if record.is_pruned:
        context = {"record": record, "result": result_of(record)}
        return page_or_fragment("game/pruned.html", "game/_pruned.html", **context)
    return render_game(record)


@blueprint.errorhandler(BadCustomBoard)
def keep_what_was_typed(error: BadCustomBoard) -> ResponseReturnValue:
    return render_custom_faults(request.values, error.faults)
