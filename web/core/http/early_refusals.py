"""Refusals that are decided before Flask sees a request, and that look like all the others."""

from wsgiref.types import WSGIEnvironment

from flask import Flask, request
from werkzeug.exceptions import HTTPException, ServiceUnavailable

from game.messages import Message, msg

_KEY = "minesweeper.refusal"


def init_app(app: Flask) -> None:
    """Must come before every part that may wait for something."""
    app.before_request(_raise_refusal)


def refuse(environ: WSGIEnvironment, refusal: HTTPException, why: Message | None = None) -> None:
    """`why` is put into words by the error handler, when the reader's language is known."""
    if why:
        refusal.description = why  # type: ignore[assignment]
    environ.setdefault(_KEY, refusal)


def refuse_as_late(environ: WSGIEnvironment) -> None:
    why = msg("The server is busy. Try again in a moment.")
    refuse(environ, ServiceUnavailable(retry_after=1), why)


def _raise_refusal() -> None:
    if _KEY in request.environ:
        raise request.environ.pop(_KEY)
