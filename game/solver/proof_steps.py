"""A proof or a guess as a reader follows it: the conclusion, and then one step at a time."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.grid import Cell, Grid
from game.messages import Message, Series, msg
from game.solver.cell_letters import Letters
from game.solver.cell_values import MINE, NEGATIVE, POSITIVE, SAFE, Options
from game.solver.proof_data import Deduction, Finding, Guess, Mark, Proof, Why, findings
from game.solver.sentences import tell_findings, tell_guess, tell_plain, tell_step, tell_wrong_flag

MAX_PLAIN_NUMBERS = 8
"""With more, an opening step marks only its mines."""
_SIGNS = {POSITIVE: "+", NEGATIVE: "-", MINE: "±"}


class Marking(NamedTuple):
    mark: Mark | None = None
    """None on a cell that is only named, such as one that is not a negative mine."""
    label: str = ""
    sign: str = ""
    """Of a mine, where there are two kinds: "+", "-", or "±" if it isn't known."""


class Passage(NamedTuple):
    text: Series
    """It names cells by `Letter`s."""
    marks: dict[Cell, Marking]


class Walk(NamedTuple):
    conclusion: Passage
    steps: tuple[Passage, ...] = ()

    def marks_at(self, step: int = 0) -> dict[Cell, Marking]:
        """What the board shows beside a step: its own marks, and those of the conclusion."""
        return (self.steps[step].marks if self.steps else {}) | self.conclusion.marks


def walk(
    advice: Proof | Guess, grid: Grid, numbers: Sequence[Cell] = (), named: Sequence[Cell] = ()
) -> Walk:
    """`numbers` are marked in the searches of an old stored proof, which doesn't hold its own.

    The cells that are `named` get the first letters, and wear them at every step.
    """
    proof = advice.correction or Proof() if isinstance(advice, Guess) else advice
    letters = Letters(grid)
    for cell in named:
        letters.name(cell)
    conclusion = _conclusion(advice, proof, letters)
    letters.keep()
    plain = [step for step in proof.steps if step.is_plain]
    if len(plain) < 2:
        steps, rest = [], list(proof.steps)
    else:
        steps = [_opening(plain, proof.is_signed, letters)]
        rest = [step for step in proof.steps if not step.is_plain]
    steps += (_step(step, proof.is_signed, letters, numbers) for step in rest)
    if proof.skipped and steps:
        warning = msg("Only the last steps of this proof were kept.")
        steps[0] = steps[0]._replace(text=Series([warning, *steps[0].text.items]))
    return Walk(conclusion, tuple(steps))


def _conclusion(advice: Proof | Guess, proof: Proof, letters: Letters) -> Passage:
    facts, flag = proof.facts(), proof.wrong_flag
    shown: dict[Cell, Options] = {}
    if proof.about is not None:
        shown = {proof.about: facts[proof.about]}
    elif flag is not None and facts.get(flag) == SAFE:
        shown = {flag: SAFE}
    elif isinstance(advice, Proof):
        shown = {cell: SAFE for cell, options in facts.items() if options == SAFE}
    sentences: list[Message] = []
    found = findings(shown)
    if isinstance(advice, Proof) and len(proof.steps) > 0 and shown and flag is None:
        # An old stored proof holds only the first cells of a finding, but knows how many it had.
        last = proof.steps[-1].findings[-1]
        found = (last,) if last.cells == found[0].cells else found
    if flag is not None:
        sentences.append(tell_wrong_flag(proof, letters.name(flag)))
        shown[flag] = facts.get(flag, SAFE)
    if found:
        sentences.append(msg("%(found)s.", found=tell_findings(found, letters, proof.is_signed)))
    marks = _marks(shown, proof.is_signed)
    if isinstance(advice, Guess):
        sentences += tell_guess(advice, letters.name(advice.cell))
        marks[advice.cell] = Marking("guess")
    return _passage(sentences, marks, letters)


def _opening(steps: list[Deduction], is_signed: bool, letters: Letters) -> Passage:
    mines = Proof(tuple(steps)).facts()
    numbers = sorted({step.numbers[0].cell for step in steps})
    numbers = numbers if len(numbers) <= MAX_PLAIN_NUMBERS else []
    text = tell_plain(numbers, findings(mines), letters, is_signed)
    return _passage([text], _framed(numbers) | _marks(mines, is_signed), letters)


def _step(step: Deduction, is_signed: bool, letters: Letters, numbers: Sequence[Cell]) -> Passage:
    sentences, known = [], step.known or ()
    if known:
        sentences.append(
            msg("We know that %(known)s.", known=tell_findings(known, letters, is_signed))
        )
    sentences.append(tell_step(step, letters.grid, is_signed, letters))
    is_old_search = step.known is None and step.why in (Why.SEARCH, Why.SEARCH_AND_COUNT)
    framed = numbers if is_old_search else [*(cell for cell, _ in step.numbers), *step.searched]
    marks = _framed(framed) | _marks(_facts([*known, *step.findings]), is_signed)
    return _passage(sentences, marks, letters)


def _facts(found: Iterable[Finding]) -> dict[Cell, Options]:
    return {cell: finding.options for finding in found for cell in finding.cells}


def _framed(numbers: Iterable[Cell]) -> dict[Cell, Marking]:
    return dict.fromkeys(numbers, Marking("reason"))


def _marks(facts: dict[Cell, Options], is_signed: bool) -> dict[Cell, Marking]:
    return {
        cell: Marking("safe")
        if options == SAFE
        else Marking("mine", sign=_SIGNS[options] if is_signed else "")
        for cell, options in facts.items()
        if options == SAFE or options in _SIGNS
    }


def _passage(sentences: list[Message], marks: dict[Cell, Marking], letters: Letters) -> Passage:
    for cell, label in letters.take().items():
        marks[cell] = marks.get(cell, Marking())._replace(label=label)
    return Passage(Series(sentences), marks)
