"""The routes that show, start and play a game. To follow a click, begin at `move`."""

from functools import partial

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue

from game.errors import NotAllowed
from game.messages import msg
from game.sources import Unranked
from web.form_fields import read_bool
from web.htmx import fragment_or_redirect, is_htmx, page_or_fragment, see_other
from web.i18n import _
from web.identity import derive_id, has_cookie
from web.level_fields import BadCustomBoard, read_settings, read_variant
from web.play import new_game
from web.play.apply_moves import GameUpdate, apply_batch
from web.play.forms import read_batch, read_since
from web.play.hints import give_hint, render_hint
from web.play.home_game import choose_home_game
from web.play.recent_results import load_recent_results
from web.play.render_game import render_custom_errors, render_game, render_update
from web.play.result_panel import build_result
from web.play.retry_losing_move import start_retry
from web.queries import games
from web.queries.game_summary import GameSummary
from web.rate_limits import limit_new_games

blueprint = Blueprint("play", __name__)


@blueprint.get("/")
def home() -> str:
    return render_game(choose_home_game())


@blueprint.get("/new")
def new_board() -> str:
    """Show a covered board. Nothing is saved until its first click posts to `create`."""
    record = new_game.build_requested_game(request.args)
    return render_game(record, request.args if record.source.rules.restarts_on_same_board else None)


@blueprint.get("/new/variant")
def describe_variant() -> ResponseReturnValue:
    """Render the parts of the new-game form that change with the chosen variant."""
    variant = read_variant(request.args)
    url = url_for(".new_board", variant=variant.name)
    return fragment_or_redirect(url, "play/_variant_note.html", variant=variant)


@blueprint.get("/new/record")
def show_recent_results() -> ResponseReturnValue:
    url = url_for("stats.show")
    found = load_recent_results(read_settings(request.args))
    return fragment_or_redirect(url, "play/_recent_results.html", recent_results=found)


@blueprint.post("/games")
@limit_new_games
def create() -> ResponseReturnValue:
    """Save a new game, and play any moves that came with the request."""
    batch = read_batch(request.form)
    # The id comes from the batch, so a request that is sent twice creates only one game.
    game_id = derive_id(f"batch {batch.in_order[0].id}")
    build = partial(new_game.build_requested_game, request.form)
    update = apply_batch(lambda: new_game.get_or_create_game(game_id, build), batch)
    url = url_for(".show", game_id=game_id)
    if not is_htmx():
        return see_other(url)
    if batch.moves:
        return render_update(update), {"HX-Push-Url": url, **update.headers}
    return render_game(update.record), {"HX-Push-Url": url}


@blueprint.get("/games/<game_id>")
def show(game_id: str) -> str:
    record = games.get_visible_game(game_id)
    if record.is_pruned:
        context = {"game": GameSummary.from_record(record), "result": build_result(record)}
        return page_or_fragment("play/pruned.html", "play/_pruned.html", **context)
    return render_game(record)


@blueprint.after_request
def reload_if_busy(response: Response) -> Response:
    """Reload a game's 503 page after 1 s, because its timer keeps running."""
    if response.status_code == 503 and request.endpoint == "play.show":
        response.headers["Refresh"] = "1"
    return response


@blueprint.errorhandler(BadCustomBoard)
def show_custom_errors(error: BadCustomBoard) -> ResponseReturnValue:
    return render_custom_errors(request.values, error.faults)


@blueprint.after_request
def add_game_gone_header(response: Response) -> Response:
    """Tell the page to stop sending moves to a missing game, unless only the cookie is missing."""
    if response.status_code == 404 and "game_id" in (request.view_args or {}) and has_cookie():
        response.headers["Game-Gone"] = "true"
    return response


@blueprint.post("/games/<game_id>/moves")
def move(game_id: str) -> ResponseReturnValue:
    """Play the posted moves, and answer with the cells that changed."""
    batch = read_batch(request.form)
    return respond(apply_batch(lambda: games.get_own_game(game_id, lock=True), batch))


@blueprint.post("/games/<game_id>/pause")
def pause(game_id: str) -> ResponseReturnValue:
    with games.edit_own_game(game_id) as record:
        if not record.source.rules.may_pause:
            raise NotAllowed(msg("This kind of game can’t be paused."))
        game = record.load()
        game.pause()
        record.store(game, record.loaded_at)
        record.unrank(Unranked.PAUSED)
    return respond(GameUpdate.whole_board(record, _("paused")))


@blueprint.post("/games/<game_id>/resume")
def resume(game_id: str) -> ResponseReturnValue:
    with games.edit_own_game(game_id) as record:
        game = record.load()
        if game.resume():
            record.store(game, record.loaded_at)
    return respond(GameUpdate.whole_board(record, _("resumed")))


@blueprint.get("/games/<game_id>/board")
def show_board(game_id: str) -> ResponseReturnValue:
    """Send the whole board again, to a tab that may have missed moves. A poll may get a 204."""
    record = games.get_own_game(game_id)
    if request.args.get("version") == f"{record.moves}-{record.state}":
        return "", 204
    return respond(GameUpdate.whole_board(record))


@blueprint.post("/games/<game_id>/hint")
def hint(game_id: str) -> str:
    with_odds, since = read_bool(request.form, "odds"), read_since(request.form)
    record, found = give_hint(game_id, with_odds=with_odds)
    return render_hint(record, found, since)


@blueprint.post("/games/<game_id>/retry")
@limit_new_games
def retry(game_id: str) -> ResponseReturnValue:
    return see_other(url_for(".show", game_id=start_retry(game_id)))


def respond(update: GameUpdate) -> ResponseReturnValue:
    """Send htmx the changed cells. Redirect a plain form post to the game's page."""
    if is_htmx():
        return render_update(update), update.headers
    return see_other(url_for("play.show", game_id=update.record.id))
