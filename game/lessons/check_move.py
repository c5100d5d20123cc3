"""Checks a learner's move. Only what the board proves counts, so a lucky move is a wrong one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from math import isclose

from game.errors import BadInput
from game.grid import Cell
from game.layout import Layout
from game.lessons.lesson import Exercise, Goal
from game.messages import msg
from game.moves import Action, Move, parse_moves
from game.puzzles.check_answer import judge_answer
from game.puzzles.counterexample import find_layout_with_mine
from game.solver.analysis import Analysis
from game.solver.best_guess import GuessFinder
from game.solver.budget import UNLIMITED
from game.solver.cell_values import NEGATIVE, POSITIVE, SAFE
from game.solver.deductions import Reasoning
from game.solver.hints import prove
from game.solver.position import Position
from game.solver.proof_data import Proof
from game.symbols import FLAG_SIGNS
from game.view import State

_FLAGS = {Action.FLAG: POSITIVE, Action.NEGATIVE_FLAG: NEGATIVE}


class FeedbackKind(StrEnum):
    SOLVED = "solved"
    PLAYED = "played"
    """The move was correct, but hasn't reached the goal yet."""
    OTHER_SIGN = "other-sign"
    """The flag has the wrong sign. It is placed anyway, since a negative flag takes two clicks."""
    NOT_ASKED = "not-asked"
    FLAG_INSTEAD = "flag-instead"
    OPEN_INSTEAD = "open-instead"
    OUT_OF_REACH = "out-of-reach"
    NO_CHORD = "no-chord"
    FLAG_IS_RIGHT = "flag-is-right"
    IS_MINE = "is-mine"
    MAY_BE_MINE = "may-be-mine"
    IS_SAFE = "is-safe"
    MAY_BE_SAFE = "may-be-safe"
    RISKIER = "riskier"
    WINS_LESS = "wins-less"


@dataclass(frozen=True)
class Feedback:
    kind: FeedbackKind
    cell: Cell
    proof: Proof | None = None
    layout: Layout | None = None
    """This is a layout that fits the board, and in which the move goes wrong."""
    odds: dict[Cell, float] = field(default_factory=dict)
    win: float | None = None
    """This is the chance of winning after the chosen guess."""

    @property
    def risk(self) -> Fraction:
        """Return the chosen cell's odds as a fraction, which is how the lessons state them."""
        return Fraction(self.odds[self.cell]).limit_denominator(1000)


class Attempt:
    """Holds an exercise and the correct moves so far. Its tiny board needs no solver budget."""

    def __init__(self, exercise: Exercise, played: Sequence[Move] = ()) -> None:
        self.exercise, self.game, self.played = exercise, exercise.game(), list(played)
        self.game.play_all(played)
        if self.game.state is not State.PLAYING:
            raise BadInput(msg("Those moves end the game. Reload the lesson to go on."))

    def judge(self, move: Move) -> Feedback:
        """Return feedback on a move, and play it only if it is correct."""
        cell = self.game.grid.cell(move.x, move.y)
        if self.game.is_open(cell):
            move = move._replace(action=Action.CHORD)
        if self.exercise.goal is Goal.FOLLOW and str(move) == self.exercise.move:
            return self._play(move, cell, FeedbackKind.SOLVED)
        if self.exercise.goal is Goal.FOLLOW:
            return Feedback(self._why_not_asked(cell), cell)
        analysis = Analysis(Reasoning(Position(self.game.view())), UNLIMITED)
        if self.exercise.goal is Goal.GUESS and move.action is Action.REVEAL:
            is_best = isclose(analysis.odds[cell], min(analysis.odds.values()))
            return Feedback(
                FeedbackKind.SOLVED if is_best else FeedbackKind.RISKIER, cell, odds=analysis.odds
            )
        is_guess = move.action is Action.REVEAL and self.game.cells[cell] not in FLAG_SIGNS
        if self.exercise.goal is Goal.WIN and is_guess:
            finder = GuessFinder(analysis, UNLIMITED)
            win = finder.win_after(cell)
            kind = FeedbackKind.SOLVED if win == finder.win else FeedbackKind.WINS_LESS
            return Feedback(kind, cell, odds=analysis.odds, win=win)
        if move.action in (Action.REVEAL, Action.CHORD):
            return self._open(move, cell)
        return self._mark(move, cell, analysis.reasoning)

    def _why_not_asked(self, cell: Cell) -> FeedbackKind:
        (asked,), first_named = parse_moves(self.exercise.move), next(iter(self.exercise.labels))
        if cell == self.game.grid.cell(asked.x, asked.y):
            return (
                FeedbackKind.FLAG_INSTEAD
                if asked.action is Action.FLAG
                else FeedbackKind.OPEN_INSTEAD
            )
        is_about_number = self.game.is_open(first_named) and not self.game.is_open(cell)
        if is_about_number and first_named not in self.game.grid.neighbours[cell]:
            return FeedbackKind.OUT_OF_REACH
        return FeedbackKind.NOT_ASKED

    def _open(self, move: Move, cell: Cell) -> Feedback:
        targets = self.game.targets(move.action, cell)
        if not targets:
            is_flag = self.game.cells[cell] in FLAG_SIGNS
            return Feedback(FeedbackKind.FLAG_IS_RIGHT if is_flag else FeedbackKind.NO_CHORD, cell)
        for target in targets:
            answer = judge_answer(self.game.view(), target, UNLIMITED)
            if answer.is_mine:
                return Feedback(
                    FeedbackKind.IS_MINE, target, prove(self.game.view(), target, UNLIMITED)
                )
            if not answer.is_correct:
                return Feedback(FeedbackKind.MAY_BE_MINE, target, layout=answer.layout)
        return self._play(move, cell, self._reaches(Goal.OPEN))

    def _mark(self, move: Move, cell: Cell, known: Reasoning) -> Feedback:
        options, sign = known.options[cell], FLAG_SIGNS.get(self.game.cells[cell])
        if sign and options == (POSITIVE if sign > 0 else NEGATIVE):
            return Feedback(FeedbackKind.FLAG_IS_RIGHT, cell)
        if move.action not in _FLAGS:
            return self._play(move, cell, FeedbackKind.PLAYED)
        if options == SAFE:
            return Feedback(FeedbackKind.IS_SAFE, cell, prove(self.game.view(), cell, UNLIMITED))
        if options & SAFE:
            return Feedback(FeedbackKind.MAY_BE_SAFE, cell, layout=self._layout_without_mine(cell))
        if options & _FLAGS[move.action]:
            return self._play(move, cell, self._reaches(Goal.FLAG))
        return self._play(move, cell, FeedbackKind.OTHER_SIGN)

    def _reaches(self, goal: Goal) -> FeedbackKind:
        return FeedbackKind.SOLVED if self.exercise.goal is goal else FeedbackKind.PLAYED

    def _play(self, move: Move, cell: Cell, kind: FeedbackKind) -> Feedback:
        self.game.play(move)
        self.played.append(move)
        return Feedback(FeedbackKind.SOLVED if self.game.state is State.WON else kind, cell)

    def _layout_without_mine(self, cell: Cell) -> Layout | None:
        position = Position(self.game.view())
        known = Reasoning(position, {cell: SAFE})
        Analysis(known, UNLIMITED)
        layouts = (find_layout_with_mine(known, other, UNLIMITED) for other in position.covered)
        return next(filter(None, layouts), None)
