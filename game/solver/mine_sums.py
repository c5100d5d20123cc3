"""Compares the mines that are left with the sum of what some numbers need, or have room for."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from heapq import nlargest

from game.grid import Cell
from game.solver.cell_values import MINE, NEGATIVE, OPTION, POSITIVE, VALUES, Group, Options
from game.solver.deductions import MineSum, Rule, Step
from game.solver.position import Clue
from game.variants import Mines

MAX_TERMS = 12
"""A longer sum is too much to read."""
KEPT_CHOICES = 24

_Facts = Mapping[Cell, Options]


def find_sums(clues: Sequence[Clue], known: _Facts, mines: Mines) -> Iterator[Step]:
    """Yield the sums that decide a cell or can't be met. `known` has every covered cell."""
    totals = {MINE: mines.total}
    if mines.negative:
        totals |= {POSITIVE: mines.positive, NEGATIVE: mines.negative}
    for kind, total in totals.items():
        for rule in (Rule.NEEDED_MINES, Rule.ROOM_FOR_MINES):
            chosen = _choose_clues(rule, clues, known, kind)
            if len(chosen) <= MAX_TERMS and (step := add_up(rule, chosen, known, kind, total)):
                yield step


def add_up(
    rule: Rule, clues: tuple[Clue, ...], known: _Facts, kind: Options, total: int
) -> Step | None:
    """Return the step that this sum gives, or None. A step that finds nothing is a conflict."""
    counted = [cell for clue in clues for cell in clue.cells if _is_in_doubt(known[cell], kind)]
    if len(counted) > len(taken := set(counted)):
        return None  # A mine in a shared cell would be counted twice.
    others = [cell for cell in known if _is_in_doubt(known[cell], kind) and cell not in taken]
    placed = sum(not options & ~kind for options in known.values())
    if rule is Rule.NEEDED_MINES:
        terms = tuple(_bounds(clue, known, kind)[0] for clue in clues)
        spare, kept = total - placed - sum(terms), ~kind
    else:
        terms = tuple(_bounds(clue, known, kind)[1] for clue in clues)
        spare, kept = placed + sum(terms) + len(others) - total, kind
    if spare > 0 or (spare == 0 and not others):
        return None
    found = {cell: known[cell] & kept for cell in others if spare == 0}
    mine_sum = MineSum(kind, total, placed, terms, len(others))
    return Step(rule, clues, dict(known), found, mine_sum=mine_sum)


def _choose_clues(
    rule: Rule, clues: Sequence[Clue], known: _Facts, kind: Options
) -> tuple[Clue, ...]:
    """Return clues that share no doubtful cell, and need many mines or leave many cells without."""
    choices: list[tuple[int, frozenset[Cell], tuple[Clue, ...]]] = [(0, frozenset(), ())]
    for clue in clues:
        if cells := [cell for cell in clue.cells if _is_in_doubt(known[cell], kind)]:
            least, most = _bounds(clue, known, kind)
            if gain := least if rule is Rule.NEEDED_MINES else len(cells) - most:
                choices += [
                    (score + gain, taken.union(cells), (*chosen, clue))
                    for score, taken, chosen in choices
                    if taken.isdisjoint(cells)
                ]
                choices = nlargest(KEPT_CHOICES, choices, key=lambda c: (c[0], -len(c[1])))
    return tuple(sorted(choices[0][2]))


def _is_in_doubt(options: Options, kind: Options) -> bool:
    return bool(options & kind and options & ~kind)


def _bounds(clue: Clue, known: _Facts, kind: Options) -> tuple[int, int]:
    """Return the fewest and the most mines of a kind that a clue's doubtful cells can hold."""
    return _group_bounds(tuple(sorted(known[cell] for cell in clue.cells)), clue.number, kind)


@lru_cache(maxsize=4096)
def _group_bounds(group: Group, number: int | None, kind: Options) -> tuple[int, int]:
    fillings = {(0, 0, False)}
    for options in group:
        counted = kind if _is_in_doubt(options, kind) else 0
        fillings = {
            (total + value, count + bool(OPTION[value] & counted), has_mine or value != 0)
            for total, count, has_mine in fillings
            for value in VALUES[options]
        }
    # A blank has no mine around it, while a 0 has mines that cancel.
    wanted = (number or 0, number is not None)
    counts = [count for total, count, has_mine in fillings if (total, has_mine) == wanted]
    return min(counts), max(counts)
