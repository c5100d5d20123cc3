"""Builds boards on which a reveal has a known effect."""

from itertools import product


def striped(width: int, height: int) -> tuple[str, list[tuple[int, int]]]:
    """Return a board and its safe cells. Every other row is mines, so no reveal cascades."""
    board = "/".join((".", "*")[y % 2] * width for y in range(height))
    return board, [(x, y) for y, x in product(range(0, height, 2), range(width))]


def one_mine(width: int, height: int) -> str:
    """Return a board that one reveal wins, since its only mine is in the bottom right corner."""
    return "/".join(["." * width] * height)[:-1] + "*"


def walled_corner(width: int, height: int) -> str:
    """Return a board on which one reveal opens all but one walled-in cell, so the game goes on."""
    rows = ["." * width] * (height - 2) + ["." * (width - 2) + end for end in ("**", "*.")]
    return "/".join(rows)
