"""Applies the simple rules: one number, two numbers that overlap, and the count of mines."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from game.grid import Cell
from game.solver.budget import Budget
from game.solver.cell_values import (
    IS_UNDECIDED,
    MINE,
    NEGATIVE,
    POSITIVE,
    SAFE,
    Group,
    Options,
    fit,
    sums,
)
from game.solver.position import Clue, Position

_Facts: TypeAlias = Mapping[Cell, Options] | bytearray


class Contradiction(Exception):
    """No layout fits the position. That can happen only to a position that someone has drawn."""

    def __init__(self, cell: Cell | None = None) -> None:
        self.cell = cell
        """This cell has no possible value left. With None, it is the count of mines that fails."""


class Rule(Enum):
    ONE_NUMBER = auto()
    TWO_NUMBERS = auto()
    COUNT = auto()
    SEARCH = auto()
    SEARCH_AND_COUNT = auto()
    SUPPOSE = auto()
    NEEDED_MINES = auto()
    ROOM_FOR_MINES = auto()


class MineSum(NamedTuple):
    """Holds the figures of a step that counts the mines of one kind."""

    kind: Options
    total: int
    placed: int
    terms: tuple[int, ...]
    """Each of the step's numbers needs this many more of the mines, or has room for this many."""
    other_cells: int
    """This many cells that none of those numbers counts could hold such a mine."""


@dataclass(frozen=True, eq=False)
class Step:
    rule: Rule
    clues: tuple[Clue, ...]
    known: dict[Cell, Options]
    """This holds what was known beforehand about the cells that the step looks at."""
    found: dict[Cell, Options]
    premises: tuple["Step", ...] = ()
    """These are the earlier steps that proved what `known` holds."""
    wave: int = 0
    counted: Options = 0
    """For a `COUNT` step, this is the kind of mine of which all have been found."""
    cases: tuple["Step", ...] = ()
    """These suppose the opposite of `found`, and lead to a conflict."""
    mine_sum: MineSum | None = None

    @property
    def is_trivial(self) -> bool:
        """Return whether the step finds only mines, from one number and no earlier step."""
        is_alone = self.rule is Rule.ONE_NUMBER and not self.premises
        return is_alone and not any(options & SAFE for options in self.found.values())

    def proof(self) -> list["Step"]:
        """Return all the steps that this one depends on, in order, and then this one."""
        steps, seen = [self], {self}
        for step in steps:
            fresh = [premise for premise in step.premises if premise not in seen]
            seen.update(fresh)
            steps += fresh
        return sorted(steps, key=lambda step: step.wave)


class Reasoning:
    """Records what is known of each covered cell, and which steps proved it.

    Steps are taken in waves. All steps of a wave start from the same knowledge, so the first step
    to find something has the shortest chain of premises.
    """

    def __init__(self, position: Position, given: Mapping[Cell, Options] | None = None) -> None:
        self.position = position
        self.options = bytearray(position.view.grid.size)
        for cell in position.covered:
            self.options[cell] = position.all_options
        for cell, options in (given or {}).items():
            self.options[cell] = options
        self.steps: list[Step] = []
        self._waves = 0
        self._sources: dict[Cell, list[Step]] = {}
        self._untried = dict.fromkeys(position.clues)
        self._unpaired = dict.fromkeys(position.clues)

    def advance(self, budget: Budget) -> list[Step]:
        """Apply the easiest rule that finds anything to the whole board, and return its steps."""
        for apply_rule in (self._one_number, self._two_numbers, self._count):
            if steps := list(apply_rule(budget)):
                self.learn(steps)
                return steps
        return []

    def deduce_all(self, budget: Budget) -> None:
        while self.advance(budget):
            pass

    def learn(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self.steps.append(step)
            for cell, options in step.found.items():
                if self.options[cell] & ~options:
                    self.options[cell] &= options
                    self._sources.setdefault(cell, []).append(step)
                    if not self.options[cell]:
                        raise Contradiction(cell)
                    for clue in self.position.clues_by_cell.get(cell, ()):
                        self._untried[clue] = self._unpaired[clue] = None
        self._waves += 1

    def step(
        self,
        rule: Rule,
        clues: tuple[Clue, ...],
        found: dict[Cell, Options],
        counted: Iterable[Cell] = (),
    ) -> Step:
        scope = [*counted, *(cell for clue in clues for cell in clue.cells)]
        known = {cell: self.options[cell] for cell in scope}
        premises = dict.fromkeys(step for cell in known for step in self._sources.get(cell, ()))
        return Step(rule, clues, known, found, tuple(premises), self._waves)

    def history(self, cell: Cell) -> list[tuple[Step, Options, Options]]:
        """Return each step that narrowed a cell's options, with the options before and after it."""
        history, options = [], self.position.all_options
        for step in self._sources.get(cell, ()):
            history.append((step, options, options := options & step.found[cell]))
        return history

    def undecided(self, cells: Iterable[Cell]) -> list[Cell]:
        return [cell for cell in cells if IS_UNDECIDED[self.options[cell]]]

    def mines(self) -> list[Cell]:
        return [cell for cell in self.position.covered if not self.options[cell] & SAFE]

    def safe(self) -> list[Cell]:
        return [cell for cell in self.position.covered if self.options[cell] == SAFE]

    def _one_number(self, budget: Budget) -> Iterator[Step]:
        clues, self._untried = self._untried, {}
        for clue in clues:
            budget.check()
            if found := _add_up(clue, self.options):
                yield self.step(Rule.ONE_NUMBER, (clue,), found)

    def _two_numbers(self, budget: Budget) -> Iterator[Step]:
        clues, self._unpaired = self._unpaired, {}
        for clue in clues:
            budget.check()
            overlaps: dict[Clue, int] = {}
            for cell in self.undecided(clue.cells):
                for other in self.position.clues_by_cell[cell]:
                    overlaps[other] = overlaps.get(other, 0) + 1
            for other, shared in overlaps.items():
                # Two numbers that share only one cell prove no more together than they do alone.
                is_new = shared > 1 and (other.cell > clue.cell or other not in clues)
                if is_new and (found := _compare(clue, other, self.options)):
                    yield self.step(Rule.TWO_NUMBERS, (clue, other), found)

    def _count(self, _budget: Budget) -> Iterator[Step]:
        """Rule out a kind of mine in every other cell, once all mines of that kind are found."""
        options, total, mines = self.options, self.position.view.mines, self.mines()
        for kind, count in (
            (MINE, total.total),
            (POSITIVE, total.positive),
            (NEGATIVE, total.negative),
        ):
            counted = [cell for cell in mines if not options[cell] & ~kind]
            if len(counted) == count and kind & self.position.all_options:
                others = (cell for cell in self.position.covered if options[cell] & ~kind)
                found = {cell: options[cell] & ~kind for cell in others if options[cell] & kind}
                if found:
                    yield replace(self.step(Rule.COUNT, (), found, counted), counted=kind)
                    return


def deduce(clues: tuple[Clue, ...], options: _Facts) -> dict[Cell, Options]:
    """Return the options that one clue, or two clues together, narrow down."""
    if len(clues) == 1:
        return _add_up(clues[0], options)
    return _compare(clues[0], clues[1], options)


def _add_up(clue: Clue, options: _Facts) -> dict[Cell, Options]:
    if clue.number is None:
        return {cell: SAFE for cell in clue.cells if IS_UNDECIDED[options[cell]]}
    return _fit(options, clue.cells, frozenset([clue.number]), clue.number == 0)


def _compare(one: Clue, other: Clue, options: _Facts) -> dict[Cell, Options]:
    """Return what follows from two numbers having to agree on the sum of their shared cells."""
    shared = [cell for cell in one.cells if cell in other.cells]
    sides = [
        (clue.number or 0, [cell for cell in clue.cells if cell not in shared])
        for clue in (one, other)
    ]
    totals = sums(_group(options, shared))
    for number, own in sides:
        totals = totals.intersection(number - total for total in sums(_group(options, own)))
    found = _fit(options, shared, totals)
    for number, own in sides:
        found |= _fit(options, own, frozenset(number - total for total in totals))
    return found


def _group(options: _Facts, cells: Iterable[Cell]) -> Group:
    return tuple(sorted(map(options.__getitem__, cells)))


def _fit(
    options: _Facts, cells: Iterable[Cell], totals: frozenset[int], needs_mine: bool = False
) -> dict[Cell, Options]:
    shrunk = fit(_group(options, cells), totals, needs_mine)
    return {cell: shrunk[options[cell]] for cell in cells if options[cell] in shrunk}
