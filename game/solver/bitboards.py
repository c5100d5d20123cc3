"""Stores a set of cells as the bits of one integer, so a rule runs on the whole board at once."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple, TypeAlias

from game.grid import Cell, Grid

Bits: TypeAlias = int


class Overlap(NamedTuple):
    """Describes two cells, `distance` bits apart, that share at least two neighbours."""

    distance: int
    own: tuple[int, ...]
    """These index the first cell's steps that lead to no neighbour of the second."""
    others: tuple[int, ...]
    """These index the second cell's steps that lead to no neighbour of the first."""


class Bitboard:
    """Maps cells to bits. A gap after each row keeps a step from wrapping into the next row."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.stride = grid.width + 2 * grid.neighbourhood.reach
        steps = [dy * self.stride + dx for dx, dy in grid.neighbourhood.steps]
        self._margin = max(steps)
        self._shifts = [self._margin + step for step in steps]
        self._shifts_back = [self._margin - step for step in steps]
        self.everywhere = self.to_bits(range(grid.size))

        def unshared(distance: int) -> tuple[int, ...]:
            return tuple(i for i, step in enumerate(steps) if step - distance not in steps)

        distances = sorted({a - b for a in steps for b in steps if a != b})
        overlaps = [Overlap(d, unshared(d), unshared(-d)) for d in distances]
        self.overlaps = [
            [overlap for overlap in overlaps if len(overlap.own) == len(steps) - shared]
            for shared in range(len(steps) - 1, 1, -1)
        ]
        """Overlaps are grouped by shared neighbours, most first, since those prove the most."""

    def to_bits(self, cells: Iterable[Cell]) -> Bits:
        width, stride = self.grid.width, self.stride
        return sum(1 << (cell // width * stride + cell % width) for cell in cells)

    def to_cells(self, bits: Bits) -> list[Cell]:
        places = (place for place, digit in enumerate(f"{bits:b}"[::-1]) if digit == "1")
        return [place // self.stride * self.grid.width + place % self.stride for place in places]

    def by_step(self, bits: Bits) -> list[Bits]:
        """Return, for each step of the neighbourhood, the cells from which it leads into `bits`."""
        bits <<= self._margin
        return [bits >> shift for shift in self._shifts]

    def around(self, bits: Bits, steps: Iterable[int] | None = None) -> Bits:
        """Return the cells that the steps lead to from `bits`.

        Some of them may lie off the board.
        """
        shifts, reached = self._shifts_back, 0
        bits <<= self._margin
        for shift in shifts if steps is None else map(shifts.__getitem__, steps):
            reached |= bits >> shift
        return reached


get_bitboard = lru_cache(maxsize=16)(Bitboard)


def shift_bits(bits: Bits, distance: int) -> Bits:
    return bits << distance if distance > 0 else bits >> -distance


def pick_random_bit(bits: Bits, random: Random) -> Bits:
    """Return one of the set bits. Each is equally likely."""
    above = random.randrange(bits.bit_count())
    places = range(bits.bit_length())
    return 1 << bisect_left(places, -above, key=lambda place: -(bits >> place + 1).bit_count())
