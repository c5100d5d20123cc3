"""Lays out a proof or a guess for a reader: first the conclusion, then one step at a time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from game.grid import Cell, Grid
from game.messages import Message, Sentences, msg
from game.solver.cell_letters import CellLetters
from game.solver.cell_values import MINE, NEGATIVE, POSITIVE, SAFE, Options
from game.solver.guess import Guess
from game.solver.guess_sentences import describe_guess
from game.solver.proof_data import Deduction, Finding, Mark, Proof, StepKind, group_findings
from game.solver.sentences import (
    describe_findings,
    describe_step,
    describe_trivial_mines,
    describe_wrong_flag,
)

MAX_TRIVIAL_NUMBERS = 8
"""If the trivial mines come from more numbers than this, their step highlights only the mines."""
_SIGNS = {POSITIVE: "+", NEGATIVE: "-", MINE: "±"}


class CellMark(NamedTuple):
    mark: Mark | None = None
    """This is None on a cell that only gets a letter, because it is neither safe nor a mine yet."""
    label: str = ""
    sign: str = ""
    """With negative mines, this is a mine's sign: "+", "-", or "±" if it isn't known."""


class MarkedText(NamedTuple):
    text: Sentences
    """The text names cells by their letters."""
    marks: dict[Cell, CellMark]
    is_supposed: bool = False
    """The step is part of a case, so its marks are shown instead of the conclusion's."""


class Explanation(NamedTuple):
    conclusion: MarkedText
    steps: tuple[MarkedText, ...] = ()

    def marks_at(self, step: int = 0) -> dict[Cell, CellMark]:
        """Return the marks to show with a step, which are its own and those of the conclusion."""
        shown, final = self.steps[step] if self.steps else self.conclusion, self.conclusion.marks
        return final | shown.marks if shown.is_supposed else shown.marks | final


def explain(
    advice: Proof | Guess, grid: Grid, numbers: Sequence[Cell] = (), named: Sequence[Cell] = ()
) -> Explanation:
    """Return the explanation of a proof or a guess.

    An old stored proof doesn't list the numbers that it searched, so `numbers` are highlighted
    instead. The `named` cells get the first letters, and keep them at every step.
    """
    proof = advice.correction or Proof() if isinstance(advice, Guess) else advice
    letters = CellLetters(grid)
    for cell in named:
        letters.name(cell)
    conclusion = _conclusion(advice, proof, letters)
    letters.keep()
    trivial = [step for step in proof.steps if step.is_trivial]
    if len(trivial) < 2:
        steps, rest = [], list(proof.steps)
    else:
        steps = [_trivial_step(trivial, proof.is_signed, letters)]
        rest = [step for step in proof.steps if not step.is_trivial]
    for step in rest:
        if step.cases:
            steps += _cases(step, proof.is_signed, letters)
        else:
            steps.append(_step(step, proof.is_signed, letters, numbers))
    if proof.skipped and steps:
        warning = msg("Only the last steps of this proof were kept.")
        steps[0] = steps[0]._replace(text=Sentences([warning, *steps[0].text.items]))
    return Explanation(conclusion, tuple(steps))


def _conclusion(advice: Proof | Guess, proof: Proof, letters: CellLetters) -> MarkedText:
    facts, flag = proof.conclusions(), proof.wrong_flag
    shown: dict[Cell, Options] = {}
    if proof.about is not None:
        shown = {proof.about: facts[proof.about]}
    elif flag is not None and facts.get(flag) == SAFE:
        shown = {flag: SAFE}
    elif isinstance(advice, Proof):
        shown = {cell: SAFE for cell, options in facts.items() if options == SAFE}
    sentences: list[Message] = []
    found = group_findings(shown)
    if isinstance(advice, Proof) and len(proof.steps) > 0 and shown and flag is None:
        # An old stored proof holds only the first cells of a finding, but knows how many it had.
        last = proof.steps[-1].findings[-1]
        found = (last,) if last.cells == found[0].cells else found
    if flag is not None:
        sentences.append(describe_wrong_flag(proof, letters.name(flag)))
        shown[flag] = facts.get(flag, SAFE)
    if found:
        sentences.append(
            msg("%(found)s.", found=describe_findings(found, letters, proof.is_signed))
        )
    marks = mark_facts(shown, proof.is_signed)
    if isinstance(advice, Guess):
        sentences += describe_guess(advice, letters.name)
        marks[advice.cell] = CellMark("guess")
    return _marked_text(sentences, marks, letters)


def _trivial_step(steps: list[Deduction], is_signed: bool, letters: CellLetters) -> MarkedText:
    mines = Proof(tuple(steps)).conclusions()
    numbers = sorted({step.numbers[0].cell for step in steps})
    numbers = numbers if len(numbers) <= MAX_TRIVIAL_NUMBERS else []
    text = describe_trivial_mines(numbers, group_findings(mines), letters, is_signed)
    return _marked_text([text], _framed(numbers) | mark_facts(mines, is_signed), letters)


def _step(
    step: Deduction, is_signed: bool, letters: CellLetters, numbers: Sequence[Cell]
) -> MarkedText:
    sentences, known = [], step.known or ()
    if known:
        sentences.append(
            msg("We know that %(known)s.", known=describe_findings(known, letters, is_signed))
        )
    sentences += describe_step(step, (), letters, is_signed)
    is_old_search = step.known is None and step.why in (StepKind.SEARCH, StepKind.SEARCH_AND_COUNT)
    framed = numbers if is_old_search else [*(cell for cell, _ in step.numbers), *step.searched]
    marks = _framed(framed) | mark_facts(_facts([*known, *step.findings]), is_signed)
    return _marked_text(sentences, marks, letters)


def _cases(whole: Deduction, is_signed: bool, letters: CellLetters) -> Iterator[MarkedText]:
    """Yield the steps of a proof by cases.

    What is only supposed gets marks of its own, so that nobody opens a cell on its word.
    """
    supposed: dict[int, dict[Cell, Options]] = {}
    for step, within in whole.unfold():
        depth = len(within)
        if step.why is StepKind.SUPPOSE:
            supposed[depth] = dict(supposed.get(depth - 1, {}))
        supposed[depth] |= _facts(step.findings)
        sentences = []
        if step.known:
            known = describe_findings(step.known, letters, is_signed)
            sentences.append(msg("In this case, %(known)s.", known=known))
        sentences += describe_step(step, within, letters, is_signed)
        if step is whole.cases[0]:
            yield _marked_text(sentences, _framed(whole.searched), letters)
            continue
        marks = _framed(cell for cell, _ in step.numbers)
        marks |= mark_facts(_facts(step.known or ()), is_signed)
        for cell, mark in mark_facts(supposed[depth], is_signed).items():
            marks[cell] = mark._replace(mark="if-safe" if mark.mark == "safe" else "if-mine")
        yield _marked_text(sentences, marks, letters)._replace(is_supposed=True)
        if not step.findings and depth > 1:
            supposed[depth - 1] |= _facts(within[-1].findings)


def _facts(found: Iterable[Finding]) -> dict[Cell, Options]:
    return {cell: finding.options for finding in found for cell in finding.cells}


def _framed(numbers: Iterable[Cell]) -> dict[Cell, CellMark]:
    return dict.fromkeys(numbers, CellMark("reason"))


def mark_facts(facts: dict[Cell, Options], is_signed: bool) -> dict[Cell, CellMark]:
    return {
        cell: CellMark("safe")
        if options == SAFE
        else CellMark("mine", sign=_SIGNS[options] if is_signed else "")
        for cell, options in facts.items()
        if options == SAFE or options in _SIGNS
    }


def _marked_text(
    sentences: list[Message], marks: dict[Cell, CellMark], letters: CellLetters
) -> MarkedText:
    for cell, label in letters.take().items():
        marks[cell] = marks.get(cell, CellMark())._replace(label=label)
    return MarkedText(Sentences(sentences), marks)
