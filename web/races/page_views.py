"""A race's pages, and the parts of them that are polled."""

from flask import Blueprint

from web.races.scenes import Scene

blueprint = Blueprint("race_pages", __name__, url_prefix="/races")


@blueprint.get("/<code>")
def show(code: str) -> str:
    return Scene.of(code).phase
