"""What a hint or a verdict has to tell, as plain values. `wording` makes sentences of them."""

import json
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from game.grid import Cell
from game.solver.options import MINE, NEGATIVE, POSITIVE, SAFE, Options
from game.solver.position import Clue, Position
from game.solver.reasons import Rule, Step

_FINDINGS_IN_ORDER = (POSITIVE, NEGATIVE, MINE, SAFE | POSITIVE, SAFE | NEGATIVE, SAFE)


class Why(StrEnum):
    """The kinds of step. Stored reviews hold these values."""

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


class Number(NamedTuple):
    cell: Cell
    value: int


class Finding(NamedTuple):
    options: Options
    size: int
    cells: tuple[Cell, ...]
    """In reading order. A shortened proof keeps only the first few."""


class Deduction(NamedTuple):
    why: Why
    numbers: tuple[Number, ...]
    """The one or two that it names. Of two that share mines, the one that needs them is first."""
    amount: int
    """The mines that are shared or left, or the numbers that a search goes through."""
    findings: tuple[Finding, ...]


class Proof(NamedTuple):
    steps: tuple[Deduction, ...] = ()
    is_signed: bool = False
    wrong_flag: Cell | None = None
    skipped: int = 0
    """How many steps came before these."""

    @classmethod
    def of(
        cls, steps: Sequence[Step], position: Position, wrong_flag: Cell | None = None
    ) -> "Proof":
        return cls(tuple(_deduce(step, position) for step in steps), position.is_signed, wrong_flag)

    def shortened(self, steps: int, cells: int) -> "Proof":
        """The last steps, with the first cells of each finding."""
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
        deductions = tuple(
            Deduction(
                Why(why),
                tuple(Number(*number) for number in numbers),
                amount,
                tuple(Finding(options, size, tuple(cells)) for options, size, cells in findings),
            )
            for why, numbers, amount, findings in steps
        )
        return cls(deductions, *rest)


class Guess(NamedTuple):
    cell: Cell
    chance: float
    is_exact: bool


def _deduce(step: Step, position: Position) -> Deduction:
    why, clues, amount = _classify(step, position)
    numbers = tuple(Number(clue.cell, clue.number or 0) for clue in clues)
    findings = tuple(
        Finding(options, len(cells), tuple(cells))
        for options in _FINDINGS_IN_ORDER
        if (cells := sorted(cell for cell, found in step.found.items() if found == options))
    )
    return Deduction(why, numbers, amount, findings)


def _classify(step: Step, position: Position) -> tuple[Why, Sequence[Clue], int]:
    match step.rule:
        case Rule.ONE_NUMBER:
            return _one_number(step, position), step.clues, 0
        case Rule.TWO_NUMBERS:
            return (Why.BOTH_ADD_UP, step.clues, 0) if position.is_signed else _sharing(step)
        case Rule.COUNT:
            if len(step.known) == position.view.mines.total:
                return Why.ALL_FOUND, (), 0
            is_negative = NEGATIVE in step.known.values()
            return Why.ALL_NEGATIVE_FOUND if is_negative else Why.ALL_POSITIVE_FOUND, (), 0
        case Rule.SEARCH:
            return Why.SEARCH, (), len(step.clues)
        case Rule.SEARCH_AND_COUNT:
            known = sum(not options & SAFE for options in step.known.values())
            return Why.SEARCH_AND_COUNT, (), position.view.mines.total - known


def _one_number(step: Step, position: Position) -> Why:
    number = step.clues[0].number
    if number is None:
        return Why.BLANK
    if position.is_signed:
        return Why.CANCELS if number == 0 else Why.ADDS_UP
    return Why.HAS_ITS_MINES if SAFE in step.found.values() else Why.NEEDS_ITS_CELLS


def _sharing(step: Step) -> tuple[Why, Sequence[Clue], int]:
    """The shared cells hold all that one number lacks. Its own cells are safe, the other's not."""
    one, other = step.clues
    cell, options = next(iter(step.found.items()))
    full, hungry = (one, other) if (cell in one.cells) == (options == SAFE) else (other, one)
    known = [step.known[cell] for cell in full.cells].count(POSITIVE)
    return Why.SHARES_MORE if known else Why.SHARES, (hungry, full), (full.number or 0) - known
