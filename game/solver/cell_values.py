"""Tracks what a covered cell may still hold, and which sums a group of such cells can have."""

from functools import lru_cache
from typing import TypeAlias

Options: TypeAlias = int
"""A cell's options are a bit set of `NEGATIVE`, `SAFE` and `POSITIVE`."""

Group: TypeAlias = tuple[Options, ...]
"""A group is the options of several cells. It is sorted, so equal groups share a cache entry."""

NEGATIVE, SAFE, POSITIVE = 1, 2, 4
MINE = NEGATIVE | POSITIVE
OPTION = {-1: NEGATIVE, 0: SAFE, 1: POSITIVE}
VALUES = [tuple(value for value, bit in OPTION.items() if options & bit) for options in range(8)]
IS_UNDECIDED = [len(values) > 1 for values in VALUES]


@lru_cache(maxsize=4096)
def sums(group: Group) -> frozenset[int]:
    if not group:
        return frozenset([0])
    return frozenset(rest + value for rest in sums(group[1:]) for value in VALUES[group[0]])


@lru_cache(maxsize=16384)
def fit(group: Group, totals: frozenset[int], needs_mine: bool = False) -> dict[Options, Options]:
    """Rule out the values that would stop the group's cells from adding up to one of `totals`.

    Return {options before: options after} for the cells that lose a value. Pass `needs_mine` for a
    cell that shows 0, which has positive and negative mines around it that cancel each other.
    """
    shrunk = {}
    for options in set(group):
        others = _without(group, options)
        left = sum(
            OPTION[value]
            for value in VALUES[options]
            if any(total - value in sums(others) for total in totals)
        )
        if needs_mine and not _can_cancel(others):
            left &= MINE
        if left != options:
            shrunk[options] = left
    return shrunk


def _can_cancel(group: Group) -> bool:
    positives = (options for options in set(group) if options & POSITIVE)
    return any(-1 in sums(_without(group, options)) for options in positives)


def _without(group: Group, options: Options) -> Group:
    index = group.index(options)
    return group[:index] + group[index + 1 :]
