"""Builds the small example boards that explain the rules, by playing them with the real rules."""

from game.grid import Cell
from game.layout import Layout
from game.moves import parse_moves
from game.rules import Game
from game.variants import VARIANTS, Variant
from game.view import View


def example_view(board: str, moves: str, variant: str = "classic") -> View:
    game = Game.from_layout(Layout.parse(board, VARIANTS[variant]))
    game.play_all(parse_moves(moves))
    return game.view()


def variant_diagram(variant: Variant) -> tuple[Layout, Cell]:
    """Return a layout with three mines among its centre cell's neighbours, and that cell."""
    side = max(5, 2 * variant.neighbourhood.reach + 1)
    grid = variant.grid(side, side)
    centre = grid.size // 2
    signs = variant.signs[-1], 1, variant.signs[-1]
    mines = dict(zip(grid.neighbours[centre][::3], signs, strict=False))
    return Layout.from_mines(grid, mines), centre
