"""The course and its lessons."""

from flask import Blueprint, render_template

blueprint = Blueprint("learn", __name__)


@blueprint.get("/learn")
def show() -> str:
    return render_template("learn/page.html")
