"""Routes for setting, correcting and removing the player's name, and for deleting their data."""

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from game.errors import BadInput, quote
from game.messages import msg
from models import Player, db
from web.account import device_views  # noqa: F401 (importing it adds its routes)
from web.account.blueprint import blueprint as blueprint
from web.account.delete_player import delete_player
from web.account.prompts import build_name_offers
from web.database import sqlite_files
from web.database.transactions import transaction
from web.form_fields import read_bool
from web.htmx import fragment_or_redirect, is_htmx, see_other
from web.identity import player_id
from web.play.result_panel import build_result
from web.queries.games import get_own_game
from web.queries.player_names import parse_name
from web.queries.players import lock_current_player, lock_players_and_games
from web.scores.rename_scores import (
    count_wins,
    get_name_for_game,
    list_used_names,
    replace_name,
    save_name,
)

blueprint.add_app_template_global(build_name_offers)


@blueprint.get("")
def show() -> str:
    return _render_page()


@blueprint.post("")
def set_name() -> ResponseReturnValue:
    game_id = request.form.get("game", "").strip()
    record = get_own_game(game_id) if game_id else None
    is_from_page = read_bool(request.form, "stay")
    try:
        name = parse_name(request.form.get("name", ""))
        former = _save_name(name, game_id)
    except BadInput as error:
        return _report_error(error)
    if is_htmx():
        result = record and build_result(record)
        return render_template("account/_name_saved.html", name=name, former=former, result=result)
    if record:
        return see_other(url_for("play.show", game_id=game_id))
    return _report_done("saved") if is_from_page else see_other(url_for("scores.show"))


@blueprint.post("/names/correct", endpoint="correct_name", defaults={"is_removal": False})
@blueprint.post("/names/remove", endpoint="remove_name", defaults={"is_removal": True})
def change_name(is_removal: bool) -> ResponseReturnValue:
    old = request.form.get("old", "").strip()
    unknown = msg("You have no name %(name)s. It may have been changed already.", name=quote(old))
    try:
        new = None if is_removal else parse_name(request.form.get("name", ""))
        with transaction():
            lock_players_and_games(player_id())
            if not (old and replace_name(lock_current_player(), old, new)):
                raise BadInput(unknown)
    except BadInput as error:
        return _report_error(error)
    sqlite_files.checkpoint_wal(db.engine)
    return _report_done("removed" if is_removal else "corrected")


@blueprint.post("/delete")
def delete_all() -> ResponseReturnValue:
    if not read_bool(request.form, "confirm"):
        raise BadInput(
            msg("Nothing was deleted. Tick the box, or send confirm=on, if you are sure.")
        )
    delete_player()
    sqlite_files.checkpoint_wal(db.engine)
    return see_other(url_for("stats.show", deleted="on"))


def _save_name(name: str, game_id: str) -> str | None:
    """Save the name, and return the one that it replaced."""
    # An unticked checkbox sends nothing, so the form sends a hidden "off" first. The last one wins.
    answers = request.form.getlist("take_unnamed") or ["on"]
    takes_unnamed = read_bool({"take_unnamed": answers[-1]}, "take_unnamed")
    typo = request.form.get("correct", "").strip()
    with transaction():
        if typo:
            lock_players_and_games(player_id())
        game = get_own_game(game_id, lock=True) if game_id else None
        player = lock_current_player()
        former = get_name_for_game(player, game_id)
        save_name(player, name, game, takes_unnamed=takes_unnamed)
        if typo:
            replace_name(player, typo, name)
    return former


def _report_done(what: str) -> ResponseReturnValue:
    return fragment_or_redirect(url_for(".show", done=what), "account/_name_status.html", done=what)


def _report_error(error: BadInput) -> ResponseReturnValue:
    """Show the error. Without htmx, render the whole page again with what the player typed."""
    if is_htmx():
        raise error
    return _render_page(error.message), 400


def _render_page(refusal: object = None) -> str:
    player = db.session.get(Player, player_id())
    return render_template(
        "account/page.html",
        player=player,
        names=list_used_names(player) if player else [],
        unnamed=count_wins(player.id, None) if player else 0,
        refusal=refusal,
        typed=request.form,
        done=request.args.get("done"),
    )
