"""Naming the player, and forgetting them."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from game.errors import BadInput
from game.messages import msg
from web.core.db.transactions import transaction
from web.core.fields import switch
from web.core.http.htmx import is_htmx, see_other
from web.core.http.identity import player_id, start_afresh
from web.play.results import result_of
from web.player import chores, deleting
from web.scores.saving import rename
from web.store.games import own_game
from web.store.names import parse_name
from web.store.players import lock_player

blueprint = Blueprint("player", __name__)


@blueprint.before_app_request
def resume_chores() -> None:
    """When a game starts, so that no scheduler is needed."""
    if request.endpoint == "pages.start":
        chores.resume_if_due()


@blueprint.post("/player")
def set_name() -> ResponseReturnValue:
    game_id = request.form.get("game", "").strip()
    record = own_game(game_id) if game_id else None
    name = parse_name(request.form.get("name", ""))
    with transaction():
        rename(lock_player(), name, game_id)
    chores.work_off(player_id())
    if not is_htmx():
        return see_other(
            url_for("pages.show", game_id=game_id) if record else url_for("scores.show")
        )
    return render_template("player/_named.html", name=name, result=record and result_of(record))


@blueprint.post("/player/delete")
def delete_all() -> ResponseReturnValue:
    if not switch(request.form, "confirm"):
        raise BadInput(
            msg("Nothing was deleted. Tick the box, or send confirm=on, if you are sure.")
        )
    deleting.hide(player_id())
    if not chores.work_off(player_id()):
        start_afresh()  # The old player can't start a game until all of their rows are gone.
    return see_other(url_for("stats.show", deleted="on"))
