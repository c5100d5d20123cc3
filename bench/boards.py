"""Given boards on which a reveal does a known thing."""

from itertools import product


def striped(width: int, height: int) -> tuple[str, list[tuple[int, int]]]:
    """A board and its safe cells. Every other row is mines, so no reveal cascades."""
    board = "/".join((".", "*")[y % 2] * width for y in range(height))
    return board, [(x, y) for y, x in product(range(0, height, 2), range(width))]


def one_mine(width: int, height: int) -> str:
    """A reveal far from the bottom right corner opens everything, and wins."""
    return "/".join(["." * width] * height)[:-1] + "*"


def walled_corner(width: int, height: int) -> str:
    """A reveal opens everything but one safe cell behind three mines, so the game goes on."""
    rows = ["." * width] * (height - 2) + ["." * (width - 2) + end for end in ("**", "*.")]
    return "/".join(rows)
