"""The "How to play" page. Its pictures are real games, drawn by the real rules."""

from flask import Blueprint, render_template

from game.layout import Layout
from game.moves import parse_moves
from game.rules import Game
from game.variants import VARIANTS
from game.view import View

blueprint = Blueprint("help", __name__)


@blueprint.get("/help")
def show() -> str:
    return render_template("help.html")


@blueprint.app_template_global()
def example(board: str, moves: str, variant: str = "classic") -> View:
    game = Game.on(Layout.parse(board, VARIANTS[variant]))
    game.play_all(parse_moves(moves))
    return game.view()
