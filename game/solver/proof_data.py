"""Holds a proof as plain values that can be stored. `sentences.py` puts them in words."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, Literal, NamedTuple, TypeAlias

from game.grid import Cell
from game.solver.cell_values import MINE, NEGATIVE, POSITIVE, SAFE, Options
from game.solver.deductions import MineSum, Rule, Step
from game.solver.position import Clue, Position

Mark: TypeAlias = Literal["safe", "mine", "guess", "reason", "if-safe", "if-mine"]
_FINDINGS_IN_ORDER = (POSITIVE, NEGATIVE, MINE, SAFE | POSITIVE, SAFE | NEGATIVE, SAFE)


class StepKind(StrEnum):
    """Names the kinds of step. Stored reviews hold these values, so they never change."""

    BLANK = "blank"
    CANCELS = "cancels"
    ADDS_UP = "sum"
    HAS_ITS_MINES = "full"
    NEEDS_ITS_CELLS = "tight"
    BOTH_ADD_UP = "sums"
    SHARES = "shares"
    SHARES_MORE = "shares-more"
    ALL_FOUND = "all"
    ALL_POSITIVE_FOUND = "all-positive"
    ALL_NEGATIVE_FOUND = "all-negative"
    SEARCH = "search"
    SEARCH_AND_COUNT = "search-count"
    SUPPOSE = "suppose"
    TOO_MANY = "too-many"
    TOO_FEW = "too-few"
    SHARES_TOO_MANY = "shares-too-many"
    CANNOT_ADD_UP = "no-sum"
    NEEDED_MINES = "needed"
    ROOM_FOR_MINES = "room"


class Number(NamedTuple):
    cell: Cell
    value: int


class Finding(NamedTuple):
    options: Options
    size: int
    cells: tuple[Cell, ...]
    """The cells are in reading order. A shortened proof keeps fewer than `size` of them."""


class Deduction(NamedTuple):
    why: StepKind
    numbers: tuple[Number, ...]
    """The step rests on these numbers.

    Of two that share mines, the one that needs them is first.
    """
    amount: int
    """This is the count that the sentence names: mines shared, mines left, or numbers searched."""
    findings: tuple[Finding, ...]
    """A conflict, which ends a case, has no findings."""
    known: tuple[Finding, ...] | None = None
    """This is what the step takes from earlier steps. It is None in old stored proofs."""
    searched: tuple[Cell, ...] = ()
    """These are the cells of the numbers that a search goes through."""
    cases: tuple["Deduction", ...] = ()
    """These suppose the opposite of the findings, and lead to a conflict.

    A search has none if they were too long, or if it was stored before proofs had cases.
    """
    mine_sum: MineSum | None = None

    def unfold(
        self, within: tuple["Deduction", ...] = ()
    ) -> Iterator[tuple["Deduction", tuple["Deduction", ...]]]:
        """Yield each step that a reader goes through, with the steps whose cases it is part of."""
        if not self.cases:
            yield self, within
        for case in self.cases:
            yield from case.unfold((*within, self))

    @property
    def is_trivial(self) -> bool:
        """Return whether the step finds only mines, from one number and no earlier step."""
        is_alone = len(self.numbers) == 1 and self.known == ()
        return is_alone and not any(finding.options & SAFE for finding in self.findings)


class Proof(NamedTuple):
    steps: tuple[Deduction, ...] = ()
    is_signed: bool = False
    wrong_flag: Cell | None = None
    skipped: int = 0
    """This is how many steps were cut from the start when the proof was shortened."""
    about: Cell | None = None
    """This is the cell that the proof decides. If it is None, the proof finds any safe cell."""

    @classmethod
    def from_steps(
        cls, steps: Sequence[Step], position: Position, wrong_flag: Cell | None = None
    ) -> "Proof":
        return cls(_deduce_all(steps, position, ()), position.is_signed, wrong_flag)

    def conclusions(self) -> dict[Cell, Options]:
        """Return the options that the steps leave for each cell that they narrow down."""
        facts: dict[Cell, Options] = {}
        for step in self.steps:
            for options, _, cells in step.findings:
                facts.update({cell: facts.get(cell, options) & options for cell in cells})
        return facts

    def marks(self) -> dict[Cell, Mark]:
        """Return how to highlight the board's cells for the whole proof at once."""
        marks: dict[Cell, Mark] = {}
        for step in self.steps:
            marks.update((cell, "reason") for cell in step.searched)
            marks.update((cell, "reason") for cell, _ in step.numbers)
        for cell, options in self.conclusions().items():
            if options == SAFE or not options & SAFE:
                marks[cell] = "safe" if options == SAFE else "mine"
        return marks

    def shortened(self, steps: int, cells: int) -> "Proof":
        """Return a copy with only the last `steps` steps, and the first `cells` of each finding."""
        kept = tuple(
            step._replace(findings=tuple(f._replace(cells=f.cells[:cells]) for f in step.findings))
            for step in self.steps[-steps:]
        )
        return self._replace(steps=kept, skipped=self.skipped + len(self.steps) - len(kept))

    def to_json(self) -> str:
        return json.dumps(self, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Proof":
        steps, *rest = json.loads(text)
        return cls(tuple(_read_step(*step) for step in steps), *rest)


def group_findings(facts: Mapping[Cell, Options]) -> tuple[Finding, ...]:
    return tuple(
        Finding(options, len(cells), tuple(cells))
        for options in _FINDINGS_IN_ORDER
        if (cells := sorted(cell for cell, found in facts.items() if found == options))
    )


def _read_step(
    why: str,
    numbers: list[Any],
    amount: int,
    found: list[Any],
    known: list[Any] | None = None,
    searched: Iterable[Cell] = (),
    cases: Iterable[Any] = (),
    mine_sum: list[Any] | None = None,
) -> Deduction:
    def read(stored: list[Any]) -> tuple[Finding, ...]:
        return tuple(Finding(options, size, tuple(cells)) for options, size, cells in stored)

    named = tuple(Number(*number) for number in numbers)
    given = None if known is None else read(known)
    inner = tuple(_read_step(*case) for case in cases)
    count = MineSum(*mine_sum)._replace(terms=tuple(mine_sum[3])) if mine_sum else None
    return Deduction(
        StepKind(why), named, amount, read(found), given, tuple(searched), inner, count
    )


def _deduce_all(
    steps: Iterable[Step], position: Position, earlier: Iterable[Cell]
) -> tuple[Deduction, ...]:
    deductions, derived = [], set(earlier)
    for step in steps:
        deductions.append(_deduce(step, position, derived))
        derived.update(step.found)
    return tuple(deductions)


def _deduce(step: Step, position: Position, derived: set[Cell]) -> Deduction:
    why, clues, amount = _classify(step, position)
    numbers = tuple(Number(clue.cell, clue.number or 0) for clue in clues)
    known = {
        cell: options
        for cell, options in step.known.items()
        if cell in derived and options != position.all_options
    }
    searched = () if clues else tuple(sorted(clue.cell for clue in step.clues))
    cases = _deduce_all(step.cases, position, derived) if step.cases else ()
    found, given = group_findings(step.found), group_findings(known)
    return Deduction(why, numbers, amount, found, given, searched, cases, step.mine_sum)


def _classify(step: Step, position: Position) -> tuple[StepKind, Sequence[Clue], int]:
    match step.rule:
        case Rule.SUPPOSE:
            return StepKind.SUPPOSE, (), 0
        case Rule.NEEDED_MINES | Rule.ROOM_FOR_MINES:
            return StepKind[step.rule.name], step.clues, 0
        case Rule.ONE_NUMBER | Rule.TWO_NUMBERS if not step.found:
            return (
                (StepKind.CANNOT_ADD_UP, step.clues, 0) if position.is_signed else _conflict(step)
            )
        case Rule.ONE_NUMBER:
            return _one_number(step, position), step.clues, 0
        case Rule.TWO_NUMBERS:
            return (StepKind.BOTH_ADD_UP, step.clues, 0) if position.is_signed else _sharing(step)
        case Rule.COUNT:
            if step.counted == MINE:
                return StepKind.ALL_FOUND, (), 0
            is_negative = step.counted == NEGATIVE
            return (
                StepKind.ALL_NEGATIVE_FOUND if is_negative else StepKind.ALL_POSITIVE_FOUND,
                (),
                0,
            )
        case Rule.SEARCH:
            return StepKind.SEARCH, (), len(step.clues)
        case Rule.SEARCH_AND_COUNT:
            known = sum(not options & SAFE for options in step.known.values())
            return StepKind.SEARCH_AND_COUNT, (), position.view.mines.total - known


def _conflict(step: Step) -> tuple[StepKind, Sequence[Clue], int]:
    """Classify a conflict on a board without negative mines."""

    def count(cells: Iterable[Cell]) -> int:
        return sum(step.known[cell] == POSITIVE for cell in cells)

    if len(step.clues) == 1:
        mines = count(step.clues[0].cells)
        is_over = mines > (step.clues[0].number or 0)
        return StepKind.TOO_MANY if is_over else StepKind.TOO_FEW, step.clues, mines

    def needed_in_shared(one: Clue, other: Clue) -> int:
        own = sum(step.known[c] == SAFE | POSITIVE for c in one.cells if c not in other.cells)
        return (one.number or 0) - count(one.cells) - own

    pair = max(step.clues, step.clues[::-1], key=lambda clues: needed_in_shared(*clues))
    return StepKind.SHARES_TOO_MANY, pair, needed_in_shared(*pair)


def _one_number(step: Step, position: Position) -> StepKind:
    number = step.clues[0].number
    if number is None:
        return StepKind.BLANK
    if position.is_signed:
        return StepKind.CANCELS if number == 0 else StepKind.ADDS_UP
    return StepKind.HAS_ITS_MINES if SAFE in step.found.values() else StepKind.NEEDS_ITS_CELLS


def _sharing(step: Step) -> tuple[StepKind, Sequence[Clue], int]:
    """Classify a step in which the shared cells hold all the mines that one number still lacks.

    That number's other cells are then safe, and the second number's other cells are mines.
    """
    one, other = step.clues
    cell, options = next(iter(step.found.items()))
    full, hungry = (one, other) if (cell in one.cells) == (options == SAFE) else (other, one)
    known = [step.known[cell] for cell in full.cells].count(POSITIVE)
    return (
        StepKind.SHARES_MORE if known else StepKind.SHARES,
        (hungry, full),
        (full.number or 0) - known,
    )
