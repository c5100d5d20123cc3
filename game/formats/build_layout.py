"""Builds a layout from the size and the mines that a file lists."""

from collections.abc import Sequence

from game.errors import BadInput
from game.grid import MAX_SIDE
from game.layout import Layout
from game.messages import msg
from game.variants import CLASSIC


def build_layout(width: int, height: int, mines: Sequence[tuple[int, int]]) -> Layout:
    """Return the layout, or refuse a damaged one. A board may be tiny, or have no mines."""
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise BadInput(
            msg(
                "The file’s board is %(width)s × %(height)s. "
                "A board can be from 1 × 1 to %(most)s × %(most)s.",
                width=width,
                height=height,
                most=MAX_SIDE,
            )
        )
    if len(set(mines)) < len(mines) or any(x >= width or y >= height for x, y in mines):
        raise BadInput(msg("The file is damaged: a mine is off the board, or on top of another."))
    if len(mines) == width * height:
        raise BadInput(msg("The file’s board has no safe cell."))
    grid = CLASSIC.grid(width, height)
    return Layout.from_mines(grid, {grid.cell(x, y): 1 for x, y in mines})
