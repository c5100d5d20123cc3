"""Refusals that are decided before Flask sees a request, and that look like all the others."""

from wsgiref.types import WSGIEnvironment

from flask import Flask, request
from werkzeug.exceptions import HTTPException, ServiceUnavailable

_KEY = "minesweeper.refusal"


def init_app(app: Flask) -> None:
    """Must come before every part that may wait for something."""
    app.before_request(_raise_refusal)


def refuse(environ: WSGIEnvironment, refusal: HTTPException) -> None:
    environ.setdefault(_KEY, refusal)


def refuse_as_late(environ: WSGIEnvironment) -> None:
    refuse(environ, ServiceUnavailable("The server is busy. Try again in a moment.", retry_after=1))


def _raise_refusal() -> None:
    if _KEY in request.environ:
        raise request.environ.pop(_KEY)
