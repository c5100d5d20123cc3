from functools import partial
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from game.errors import BadInput
from game.formats.position_text import PositionText, write_mine_file
from game.moves import parse_position
from game.solver.conflicts import Conflict
from game.solver.position_report import Report, analyse_position
from game.symbols import COVERED
from web.analysis.board_marks import build_notes, explain_result
from web.analysis.read_position import read_position
from web.errors import render_error
from web.htmx import is_htmx, page_or_fragment
from web.i18n import translate
from web.play import hints
from web.rendering.analysis_links import analysis_url
from web.rendering.odds import explain_odds
from web.solver_pool import run_in_pool

MAX_BODY_BYTES = 256 * 1024
"""This holds the largest position, even with spaces between its cells."""

blueprint = Blueprint("analysis", __name__)
blueprint.add_app_template_global(analysis_url)


@blueprint.route("/analysis", methods=["GET", "POST"])
def show() -> str:
    view, variant = read_position(request.values)
    place = request.values.get("cell", "").strip()
    chosen = view.grid.cell(*parse_position(place)) if place else None
    found = run_in_pool(partial(analyse_position, view, chosen), hints.SECONDS)
    report = found if isinstance(found, Report) else None
    explanation = explain_result(found, view)
    return page_or_fragment(
        "analysis/page.html",
        "analysis/_response.html",
        view=view,
        variant=variant,
        rows=PositionText.from_view(view).join_rows("\n"),
        mine_file=write_mine_file(view),
        is_empty=set(view.symbols) == {COVERED},
        state=_name_state(found),
        report=report,
        chosen=chosen,
        explanation=explanation,
        notes=build_notes(found, view, explanation, chosen),
        legend=explain_odds(report.odds) if report else [],
    )


@blueprint.url_value_preprocessor
def allow_large_positions(_endpoint: str | None, _values: dict[str, Any] | None) -> None:
    request.max_content_length = MAX_BODY_BYTES


@blueprint.errorhandler(BadInput)
def show_fields_again(error: BadInput) -> ResponseReturnValue:
    """Answer a plain form with its error and the text that was typed, so that nothing is lost."""
    if is_htmx():
        return render_error(error)
    return render_template("analysis/refused.html", message=translate(error.message)), 400


def _name_state(found: Report | Conflict) -> str:
    if isinstance(found, Conflict):
        return "impossible"
    return "safe" if found.safe_cells else "guess" if found.guess else "solved"
