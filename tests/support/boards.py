"""Makes games from boards written in ASCII, and draws games in ASCII."""

from game.layout import Layout
from game.moves import parse_moves
from game.rules import Game
from game.variants import VARIANTS

LETTERS = {
    "covered": "?",
    "flag": "F",
    "negative-flag": "N",
    "question": "Q",
    "mine": "*",
    "negative-mine": "-",
    "wrong-flag": "x",
    "unopened": "u",
}


def play_game(board, moves="", variant="classic"):
    """Return the game that results from playing these moves on this board."""
    game = Game.from_layout(Layout.parse(board, VARIANTS[variant]))
    game.play_all(parse_moves(moves))
    return game


def draw_game(game):
    """Return the rows of the view. `#` is a mine that was hit, and `a` to `h` are -1 to -8."""
    view, width = game.view(), game.grid.width
    letters = "".join(_letter(view[cell]) for cell in range(game.grid.size))
    return [letters[start : start + width] for start in range(0, len(letters), width)]


def _letter(look):
    if look.exploded:
        return "#"
    if look.state != "open":
        return LETTERS[look.state]
    return "." if look.number is None else "012345678hgfedcba"[look.number]
