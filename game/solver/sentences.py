"""Puts a proof into sentences that a beginner can follow."""

from collections.abc import Sequence
from functools import reduce

from game.grid import Cell, Grid
from game.messages import AndList, Message, Sentences, msg, nmsg
from game.solver.case_sentences import (
    describe_conflict,
    describe_needed_mines,
    describe_room_for_mines,
)
from game.solver.cell_letters import CellLetters
from game.solver.cell_values import MINE, NEGATIVE, POSITIVE, SAFE
from game.solver.guess import Guess
from game.solver.guess_sentences import describe_guess
from game.solver.proof_data import Deduction, Finding, Proof, StepKind

MAX_STEPS = 200
MAX_CELLS = 480
MAX_PLACES = 3
MAX_LETTERS = 8


def shorten_for_storage(proof: Proof) -> Proof:
    """Return a proof that is small enough to store. Only proofs on huge boards lose anything."""
    return proof.shortened(MAX_STEPS, MAX_CELLS)


def describe_advice(advice: Proof | Guess, grid: Grid) -> Sentences:
    """Return the advice as one text that names cells by row and column.

    `proof_steps.explain` gives it step by step instead, and names cells by letter.
    """
    if isinstance(advice, Guess):
        first = describe_advice(advice.correction, grid).items if advice.correction else []
        return Sentences([*first, *describe_guess(advice, grid.describe_cell)])
    proof, sentences = shorten_for_storage(advice), []
    if proof.wrong_flag is not None:
        sentences.append(describe_wrong_flag(proof, grid.describe_cell(proof.wrong_flag)))
    if proof.skipped:
        sentences.append(msg("This takes many steps, from the marked numbers. Here are the last."))
    for whole in proof.steps:
        for step, within in whole.unfold():
            sentences += describe_step(step, within, grid, proof.is_signed)
    return Sentences(sentences)


def describe_wrong_flag(proof: Proof, place: object) -> Message:
    if proof.wrong_flag is not None and not proof.conclusions().get(proof.wrong_flag, SAFE) & SAFE:
        return msg("The flag at %(place)s has the wrong sign.", place=place)
    return msg("The flag at %(place)s is wrong.", place=place)


def describe_findings(
    findings: Sequence[Finding], names: Grid | CellLetters, is_signed: bool
) -> Message:
    clauses = (_finding(finding, names, is_signed) for finding in findings)
    return reduce(lambda a, b: msg("%(finding)s, and %(another)s", finding=a, another=b), clauses)


def describe_step(
    step: Deduction, within: Sequence[Deduction], names: Grid | CellLetters, is_signed: bool
) -> list[Message]:
    """Describe a step. `within` has the steps whose cases it is part of, the outermost first."""

    def findings(of: Deduction) -> Message:
        return describe_findings(of.findings, names, is_signed)

    if step.why is StepKind.SUPPOSE:
        if len(within) > 1:
            return [msg("Suppose also that %(found)s.", found=findings(step))]
        return [msg("Suppose that %(found)s, and see what follows.", found=findings(step))]
    if step.mine_sum:
        cells = [_name(cell, names) for cell, _ in step.numbers]
        places = Sentences(cells, "; ") if isinstance(names, Grid) else AndList(cells)
        is_need = step.why is StepKind.NEEDED_MINES
        describe = describe_needed_mines if is_need else describe_room_for_mines
        sentences = describe(step.mine_sum, places, findings(step) if step.findings else None)
    elif step.findings:
        sentences = [_describe_deduction(step, names, is_signed)]
    else:
        sentences = [describe_conflict(step, _name_numbers(step, names))]
    if step.findings:
        return sentences
    if len(within) == 1:
        return [
            *sentences,
            msg("So we supposed wrongly, and %(found)s.", found=findings(within[0])),
        ]
    supposed, found = findings(within[0].cases[0]), findings(within[-1])
    return [*sentences, msg("So if %(supposed)s, then %(found)s.", supposed=supposed, found=found)]


def _name(cell: Cell, names: Grid | CellLetters) -> object:
    return names.describe_cell(cell) if isinstance(names, Grid) else names.name(cell)


def _name_numbers(step: Deduction, names: Grid | CellLetters) -> dict[str, object]:
    values: dict[str, object] = {}
    for prefix, (cell, value) in zip(("", "other_"), step.numbers, strict=False):
        values[f"{prefix}number"] = str(value).replace("-", "−")
        values[f"{prefix}place"] = _name(cell, names)
    return values


def _describe_deduction(step: Deduction, names: Grid | CellLetters, is_signed: bool) -> Message:
    letters, values = None if isinstance(names, Grid) else names, _name_numbers(step, names)
    is_lettered = letters and step.why is StepKind.SEARCH and 1 < len(step.searched) <= MAX_LETTERS
    searched = [letters.name(cell) for cell in step.searched] if letters and is_lettered else []
    values["found"] = found = describe_findings(step.findings, names, is_signed)
    match step.numbers:
        case [number]:
            touches = isinstance(names, Grid) and names.neighbourhood.reach == 1
            return _one_number(step.why, number.value, values, touches)
        case [_, _]:
            return _two_numbers(step.why, step.amount, values)
    if searched:
        return msg(
            "The numbers at %(places)s can all be met only if %(found)s.",
            places=AndList(searched),
            found=found,
        )
    return _whole_board(step.why, step.amount, found)


def describe_trivial_mines(
    numbers: Sequence[Cell], mines: Sequence[Finding], letters: CellLetters, is_signed: bool
) -> Message:
    """Describe mines that each follow from one number. `numbers` is empty if there are too many."""
    places = AndList([letters.name(cell) for cell in numbers])
    found = describe_findings(mines, letters, is_signed)
    if not numbers:
        return msg("Single numbers, each taken alone, show that %(found)s.", found=found)
    if is_signed:
        return msg(
            "The numbers at %(places)s, each taken alone, add up only if %(found)s.",
            places=places,
            found=found,
        )
    return msg(
        "The numbers at %(places)s each need a mine in every covered cell that they count, "
        "so %(found)s.",
        places=places,
        found=found,
    )


def _one_number(why: StepKind, number: int, values: dict[str, object], touches: bool) -> Message:
    match why:
        case StepKind.BLANK:
            # Translators: In each step of a proof, "found" is a clause such as "… is safe".
            return msg("The blank at %(place)s counts no mine, so %(found)s.", **values)
        case StepKind.CANCELS:
            return msg("The 0 at %(place)s has mines that cancel only if %(found)s.", **values)
        case StepKind.ADDS_UP:
            return msg("The %(number)s at %(place)s adds up only if %(found)s.", **values)
        case StepKind.HAS_ITS_MINES if not touches:
            return nmsg(
                "The %(number)s at %(place)s already has its mine, so %(found)s.",
                "The %(number)s at %(place)s already has its %(num)s mines, so %(found)s.",
                number,
                **values,
            )
        case StepKind.HAS_ITS_MINES:
            return nmsg(
                "The %(number)s at %(place)s already touches a mine, so %(found)s.",
                "The %(number)s at %(place)s already touches %(num)s mines, so %(found)s.",
                number,
                **values,
            )
    return nmsg(
        "The %(number)s at %(place)s has only one cell that can hold a mine, so %(found)s.",
        "The %(number)s at %(place)s has only %(num)s cells that can hold a mine, so %(found)s.",
        number,
        **values,
    )


def _two_numbers(why: StepKind, mines: int, values: dict[str, object]) -> Message:
    match why:
        case StepKind.BOTH_ADD_UP:
            return msg(
                "The %(number)s at %(place)s and the %(other_number)s at %(other_place)s "
                "share cells, and both add up only if %(found)s.",
                **values,
            )
        case StepKind.SHARES_MORE:
            return nmsg(
                "The %(number)s at %(place)s needs at least %(num)s more mine in the cells that "
                "it shares with the %(other_number)s at %(other_place)s, "
                "which has room for no more. So %(found)s.",
                "The %(number)s at %(place)s needs at least %(num)s more mines in the cells that "
                "it shares with the %(other_number)s at %(other_place)s, "
                "which has room for no more. So %(found)s.",
                mines,
                **values,
            )
    return nmsg(
        "The %(number)s at %(place)s needs at least %(num)s mine in the cells that it shares with "
        "the %(other_number)s at %(other_place)s, which has room for no more. So %(found)s.",
        "The %(number)s at %(place)s needs at least %(num)s mines in the cells that it shares with "
        "the %(other_number)s at %(other_place)s, which has room for no more. So %(found)s.",
        mines,
        **values,
    )


def _whole_board(why: StepKind, amount: int, found: Message) -> Message:
    match why:
        case StepKind.ALL_FOUND:
            return msg("All mines are accounted for, so %(found)s.", found=found)
        case StepKind.ALL_POSITIVE_FOUND:
            return msg("All positive mines are accounted for, so %(found)s.", found=found)
        case StepKind.ALL_NEGATIVE_FOUND:
            return msg("All negative mines are accounted for, so %(found)s.", found=found)
        case StepKind.SEARCH:
            return msg(
                "The marked numbers can all be met only if %(found)s.",
                found=found,
            )
    if amount == 0:
        return msg(
            "Count the mines of each sign. In every way of placing them that fits the marked "
            "numbers, %(found)s.",
            found=found,
        )
    return nmsg(
        "Count the mines. With %(num)s mine still to be found, "
        "in every way of placing it that fits the marked numbers, %(found)s.",
        "Count the mines. With %(num)s mines still to be found, "
        "in every way of placing them that fits the marked numbers, %(found)s.",
        amount,
        found=found,
    )


def _finding(finding: Finding, names: Grid | CellLetters, is_signed: bool) -> Message:
    options, size = finding.options, finding.size
    cells = _places(finding, names) if isinstance(names, Grid) else _letters(finding, names)
    if options == SAFE:
        return nmsg("%(cells)s is safe", "%(cells)s are safe", size, cells=cells)
    if not is_signed:
        return nmsg("%(cells)s is a mine", "%(cells)s are mines", size, cells=cells)
    if options == POSITIVE:
        return nmsg(
            "%(cells)s is a positive mine", "%(cells)s are positive mines", size, cells=cells
        )
    if options == NEGATIVE:
        return nmsg(
            "%(cells)s is a negative mine", "%(cells)s are negative mines", size, cells=cells
        )
    if options == MINE:
        return nmsg(
            "%(cells)s is a mine of one sign or the other",
            "%(cells)s are mines of one sign or the other",
            size,
            cells=cells,
        )
    if options & POSITIVE:
        return nmsg(
            "%(cells)s is not a negative mine",
            "%(cells)s are not negative mines",
            size,
            cells=cells,
        )
    return nmsg(
        "%(cells)s is not a positive mine", "%(cells)s are not positive mines", size, cells=cells
    )


def _letters(finding: Finding, letters: CellLetters) -> Message | AndList:
    """Name a finding's cells by letter. Of a long list, name the first and count the others.

    Cells that get no highlight can be told apart only by letter, so more of those are named.
    """
    has_mark = finding.options == SAFE or not finding.options & SAFE
    most = MAX_LETTERS if has_mark else 4 * MAX_LETTERS
    if len(finding.cells) == finding.size <= most:
        return AndList([letters.name(cell) for cell in finding.cells])
    return _and_others(letters.name(finding.cells[0]), finding.size - 1)


def _and_others(first: object, others: int) -> Message:
    return nmsg(
        "%(place)s and %(num)s other cell", "%(place)s and %(num)s other cells", others, place=first
    )


def _places(finding: Finding, grid: Grid) -> Message:
    """Name a finding's cells by row and column, with semicolons, since each name has a comma."""
    first, *others = map(grid.describe_cell, finding.cells[:MAX_PLACES])
    if finding.size > MAX_PLACES:
        return _and_others(first, finding.size - 1)
    match others:
        case [last]:
            return msg("%(place)s and %(last)s", place=first, last=last)
        case [second, last]:
            return msg("%(place)s; %(second)s and %(last)s", place=first, second=second, last=last)
    return first
