"""Finds where a game's time and clicks went: its hesitations, and clicks that gained nothing."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from game.grid import Cell
from game.moves import Action
from game.replay import Recording, Replay
from game.solver.budget import Budget
from game.solver.guess import Guess
from game.solver.hints import Hint, find_hint
from game.solver.proof_data import StepKind

HESITATION_MS = 500
"""A gap between two moves counts as a hesitation from this length."""
_COUNTING = (
    StepKind.ALL_FOUND,
    StepKind.ALL_POSITIVE_FOUND,
    StepKind.ALL_NEGATIVE_FOUND,
    StepKind.SEARCH_AND_COUNT,
)


class Hesitation(NamedTuple):
    ms: int
    move: int
    """This is the number of the move that ended the hesitation."""


class Waste(StrEnum):
    NO_CHANGE = "no-change"
    UNUSED_MARK = "unused-mark"
    """The click set or removed a mark that no chord relied on."""
    NO_BBBV = "no-bbbv"
    """The click opened only cells that an opening reveals anyway."""


def list_hesitations(replay: Replay) -> list[Hesitation]:
    """Return the hesitations, the longest first."""
    gaps = (
        Hesitation(after.ms - before.ms, after.number) for before, after in pairwise(replay.frames)
    )
    return sorted((gap for gap in gaps if gap.ms >= HESITATION_MS), key=lambda gap: -gap.ms)


def find_wasted_clicks(replay: Replay) -> dict[Waste, list[int]]:
    """Return the numbers of the moves that gained nothing, by kind."""
    wasted: dict[int, Waste] = {}
    last_mark: dict[Cell, int] = {}
    bbbv = clicks = 0
    for frame in replay.frames:
        if not frame.changed:
            wasted[frame.number] = Waste.NO_CHANGE
        elif frame.progress is None:
            if frame.clicks > clicks:  # Turning a flag into a negative one is no new click.
                wasted[frame.number], last_mark[frame.cell] = Waste.UNUSED_MARK, frame.number
            if frame.move.action in (Action.UNMARK, Action.QUESTION):
                last_mark.pop(frame.cell, None)
        else:
            if frame.move.action is Action.CHORD:
                for cell in replay.layout.grid.neighbours[frame.cell]:
                    wasted.pop(last_mark.get(cell, 0), None)
            if frame.bbbv == bbbv and replay.layout.mined.isdisjoint(frame.changed):
                wasted[frame.number] = Waste.NO_BBBV
        bbbv, clicks = frame.bbbv, frame.clicks
    by_kind = {kind: [move for move in wasted if wasted[move] is kind] for kind in Waste}
    return {kind: moves for kind, moves in by_kind.items() if moves}


def find_hints_before(
    recording: Recording, moves: Sequence[int], budget: Budget
) -> dict[int, Hint]:
    """Return the hint that could have been given before each of these moves."""
    hints = {}
    for index, move in enumerate(moves):
        view = recording.first_moves(move - 1).play_to_end().view()
        hints[move] = find_hint(view, False, budget.share(1 / (len(moves) - index)))
    return hints


def classify_hint(hint: Hint) -> str:
    """Name the hardest reason that a hint needs: `one`, `two`, `several`, `count` or `guess`."""
    if isinstance(hint.advice, Guess):
        return "guess" if hint.advice.is_exact else "unknown"
    steps = hint.advice.steps
    if any(step.why in _COUNTING for step in steps):
        return "count"
    if any(step.why is StepKind.SEARCH for step in steps):
        return "several"
    return "two" if any(len(step.numbers) == 2 for step in steps) else "one"
