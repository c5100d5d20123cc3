"""A race's pages, and the parts of them that are polled."""

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from game.races import is_code, tidy_code
from web.htmx import is_htmx, page_or_fragment, see_other
from web.races import render_pages
from web.races.csv_export import results_csv
from web.races.queries import find_race, no_such_race, require_host
from web.races.race_state import Scene
from web.races.render_pages import Refused

blueprint = Blueprint("pages", __name__)


@blueprint.get("")
def index() -> ResponseReturnValue:
    if "code" not in request.args:
        return render_pages.entrance()
    # The whole address may have been pasted.
    code = tidy_code(request.args["code"]).rstrip("/").rpartition("/")[2]
    if not is_code(code):
        no_such_race()
    return see_other(url_for(".show", code=code))


@blueprint.get("/<code>")
def show(code: str) -> ResponseReturnValue:
    scene = Scene(find_race(code))
    if scene.version == request.args.get("version"):
        return "", 204
    return render_pages.race_page(scene)


@blueprint.get("/<code>/standings")
def standings(code: str) -> ResponseReturnValue:
    scene = Scene(find_race(code))
    if scene.version == request.args.get("version"):
        return "", 204
    return page_or_fragment("races/standings.html", "races/_standings.html", scene=scene)


@blueprint.get("/<code>/results.csv")
def results(code: str) -> Response:
    require_host(race := find_race(code))
    saved_as = {"Content-Disposition": f"attachment; filename=race-{race.code}.csv"}
    return Response(results_csv(race), mimetype="text/csv", headers=saved_as)


@blueprint.errorhandler(404)
def ask_for_code_again(error: NotFound) -> ResponseReturnValue:
    typed = (request.view_args or request.args).get("code", "")
    refused = Refused("code", error.description, {"code": typed})
    return refused.fragment() if is_htmx() else render_pages.entrance(refused), 404
