"""A race's pages, and the parts of them that are polled."""

from flask import Response, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from game.races import is_code
from web import errors
from web.htmx import is_htmx, page_or_fragment, see_other
from web.queries.typed_codes import read_code
from web.races import render_pages
from web.races.blueprint import blueprint
from web.races.csv_export import build_results_csv
from web.races.queries import abort_no_such_race, get_race_or_404, require_host
from web.races.race_state import RaceState
from web.races.render_pages import RefusedForm

PAGES = {"races.index", "races.show", "races.standings", "races.results"}


@blueprint.get("")
def index() -> ResponseReturnValue:
    if "code" not in request.args:
        return render_pages.render_index()
    code = read_code(request.args["code"])
    if not is_code(code):
        abort_no_such_race()
    return see_other(url_for(".show", code=code))


@blueprint.get("/<code>")
def show(code: str) -> ResponseReturnValue:
    race_state = RaceState(get_race_or_404(code))
    if race_state.version == request.args.get("version"):
        return "", 204
    return render_pages.render_race_page(race_state)


@blueprint.get("/<code>/standings")
def standings(code: str) -> ResponseReturnValue:
    race_state = RaceState(get_race_or_404(code))
    if race_state.version == request.args.get("version"):
        return "", 204
    return page_or_fragment("races/standings.html", "races/_standings.html", race_state=race_state)


@blueprint.get("/<code>/results.csv")
def results(code: str) -> Response:
    require_host(race := get_race_or_404(code))
    saved_as = {"Content-Disposition": f"attachment; filename=race-{race.code}.csv"}
    return Response(build_results_csv(race), mimetype="text/csv", headers=saved_as)


@blueprint.errorhandler(404)
def ask_for_code_again(error: NotFound) -> ResponseReturnValue:
    """Answer a wrong code in a page's address with the form that asks for a code."""
    if request.endpoint not in PAGES:
        return errors.render_error(error)
    typed = (request.view_args or request.args).get("code", "")
    refused = RefusedForm("code", error.description, {"code": typed})
    return refused.render_fragment() if is_htmx() else render_pages.render_index(refused), 404
