"""Solves a known layout by the simple rules, quickly enough to do so many times for one deal.

For each cell a player knows a highest and a lowest value that it may hold. Here each bound is kept
as its *slack*: its distance from the truth, which is 0, 1 or 2. No single slack is known to the
player, but their sum around a number is: the highest values added up, less the number. The rules
look at nothing but such sums, so they use only what the player sees:

- If the sum is 0, each cell holds its highest value. If it is 1, none is 2 below its highest.
- Likewise for the lowest values.
- Likewise for the difference of two numbers, in which their shared cells cancel.

With one kind of mine these are the familiar rules, and `deductions.py` finds all that they find.
"""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import TypeAlias

from game.solver.bitboards import Bitboard, Bits, shift_bits
from game.solver.budget import Budget

_Slacks: TypeAlias = tuple[list[Bits], list[Bits]]
_Steps: TypeAlias = Iterable[int] | None


@dataclass(slots=True)
class _Slack:
    some: Bits = 0
    """These cells have a slack of at least 1."""
    much: Bits = 0
    """These cells have a slack of 2."""


class FastSolver:
    def __init__(self, board: Bitboard, positive: Bits, negative: Bits, first: Bits) -> None:
        self.board, self.positive, self.negative = board, positive, negative
        self.opened = 0
        self._above, self._below = _Slack(), _Slack()
        self._forget(board.everywhere & ~first)

    @property
    def mines(self) -> Bits:
        return self.positive | self.negative

    @property
    def undecided(self) -> Bits:
        return self._above.some | self._below.some

    def play(self, budget: Budget) -> bool:
        """Deduce for as long as a rule applies, and return whether the board is cleared."""
        around = self.board.around
        safe = self.board.everywhere & ~self.mines
        blanks = safe & ~around(self.mines)
        while True:
            budget.check()
            self.opened = safe & ~self.undecided
            if self.opened == safe:
                return True
            # Only negative mines need a cascade here. Without them, a blank works like a 0.
            if self.negative and (cascade := around(self.opened & blanks) & self.undecided):
                self.settle(cascade)
            elif not self._deduce():
                return False

    def move_mine(self, source: Bits, target: Bits) -> None:
        """Move a mine. Earlier deductions are kept, so only a new solver can confirm the layout."""
        if self.positive & source:
            self.positive ^= source | target
        else:
            self.negative ^= source | target
        self._forget(source | target)

    def _deduce(self) -> bool:
        """Apply the easiest rule that finds anything, and return whether one did."""
        above, below = self._above, self._below
        has_found = self._one_number(above, below) | self._one_number(below, above)
        return has_found or self._two_numbers() or self._count()

    def _one_number(self, near: _Slack, far: _Slack) -> bool:
        if self.negative:
            return self._tighten(near, far, self.opened, *_add_up(self._by_step(near)))
        return self._tighten(near, far, self.opened, self.board.around(near.some), 0)

    def _two_numbers(self) -> bool:
        """Apply the rule for the difference of two overlapping numbers.

        Return whether it found any.
        """
        numbers = self.opened & self.board.around(self.undecided)
        ups, downs = self._by_step(self._above), self._by_step(self._below)
        has_found = False
        for overlaps in self.board.overlaps:
            for distance, own, others in overlaps:
                if not (pairs := numbers & shift_bits(numbers, -distance)):
                    continue
                some, much = _add_up(ups, own)
                other_some, other_much = _add_up(downs, others)
                other_some = shift_bits(other_some, -distance)
                much |= shift_bits(other_much, -distance) | some & other_some
                some |= other_some
                if not pairs & ~(much if self.negative else some):
                    continue
                has_found |= self._tighten(self._above, self._below, pairs, some, much, own)
                pairs, some, much = (shift_bits(bits, distance) for bits in (pairs, some, much))
                has_found |= self._tighten(self._below, self._above, pairs, some, much, others)
            if has_found:
                break
        return has_found

    def _tighten(
        self, near: _Slack, far: _Slack, numbers: Bits, some: Bits, much: Bits, steps: _Steps = None
    ) -> bool:
        """Apply the module docstring's rule for sums of 0 and 1, and return whether it found any.

        `near` is the slack of one bound, highest or lowest, and `far` is that of the other, which
        gets narrowed. `some` and `much` are the `numbers` whose sum of `near` is at least 1 and 2.
        """
        before = far.some, far.much
        if none := numbers & ~some:
            settled = ~self.board.around(none, steps)
            far.some &= settled
            far.much &= settled
        if self.negative and (little := numbers & ~much):
            narrowed = self.board.around(little, steps)
            far.much &= ~narrowed
            far.some &= ~(narrowed & near.some)
        return before != (far.some, far.much)

    def _count(self) -> bool:
        """Rule out a sign in every other cell, once all mines of that sign are found."""
        before = astuple(self._above), astuple(self._below)
        for mines, toward, away in (
            (self.positive, self._above, self._below),
            (self.negative, self._below, self._above),
        ):
            if not mines & away.some:
                toward.some &= self.mines
                toward.much = 0
        return before != (astuple(self._above), astuple(self._below))

    def _by_step(self, slack: _Slack) -> _Slacks:
        return self.board.by_step(slack.some), self.board.by_step(
            slack.much
        ) if self.negative else []

    def settle(self, cells: Bits) -> None:
        """Take these cells as known. Those that are safe count as open."""
        for slack in (self._above, self._below):
            slack.some &= ~cells
            slack.much &= ~cells

    def _forget(self, cells: Bits) -> None:
        self.settle(cells)
        self._above.some |= cells & ~self.positive
        self._above.much |= cells & self.negative
        self._below.some |= cells & (~self.negative if self.negative else self.positive)
        self._below.much |= cells & self.positive if self.negative else 0


def _add_up(slacks: _Slacks, steps: _Steps = None) -> tuple[Bits, Bits]:
    """Return the cells around which the slack sums to at least 1, and to at least 2.

    The second set is worked out only when there are negative mines.
    """
    (ones, twos), some, much = slacks, 0, 0
    for step in range(len(ones)) if steps is None else steps:
        if twos:
            much |= twos[step] | some & ones[step]
        some |= ones[step]
    return some, much
