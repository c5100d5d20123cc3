"""Makes a puzzle from a game that the solver plays, or from a position in a player's game."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from random import Random

from game.dealer import deal
from game.grid import Cell
from game.layout import Layout
from game.levels import CUSTOM, Settings
from game.moves import Action, Move
from game.puzzles.grades import Grade, find_easiest
from game.puzzles.puzzle import Puzzle
from game.replay import Recording
from game.rules import Game
from game.solver.analysis import Analysis
from game.solver.budget import Budget, OutOfBudget
from game.solver.cell_values import NEGATIVE, POSITIVE, SAFE, Options
from game.solver.clue_graph import ClueGraph
from game.solver.deductions import Reasoning
from game.solver.frontier_sweep import Sweep
from game.solver.position import Position
from game.symbols import COVERED, FLAG, NEGATIVE_FLAG
from game.variants import Variant

SIDE = 8
"""This many finger-sized cells fit across a phone."""
MINES, SIGNED_MINES = 12, 10
DEAL_SECONDS = 0.25
"""A board that takes longer is given up for a new one, since its answers would be slow to check."""
MIN_OPEN, MIN_WRONG = 20, 3

_FLAGS = {POSITIVE: FLAG, NEGATIVE: NEGATIVE_FLAG}


def make_puzzle(variant: Variant, grade: Grade, random: Random, budget: Budget) -> Puzzle:
    """Return a new puzzle of this grade. Raise `OutOfBudget` if none is found in time."""
    mines = variant.split_mines(SIGNED_MINES if variant.has_negative_mines else MINES)
    settings = Settings(CUSTOM, variant, SIDE, SIDE, mines)
    while True:
        budget.check()
        first, brief = random.randrange(SIDE * SIDE), budget.renewed(DEAL_SECONDS)
        with suppress(OutOfBudget):
            for position in _positions(deal(settings, first, random), first, grade, random, brief):
                analysis = Analysis(Reasoning(position), brief)
                flags = _flags(analysis.reasoning, grade, brief)
                if analysis.is_exact and _is_worth_asking(analysis.reasoning, flags, grade, brief):
                    return _puzzle(variant, position, flags, grade)


def make_puzzle_from_game(recording: Recording, variant: Variant, budget: Budget) -> Puzzle | None:
    """Return the position before the last move as a puzzle, or None if no cell is provably safe.

    The cells that the move opened get no flag, so the same mistake can be made again.
    It can raise `OutOfBudget`.
    """
    game = recording.new_game()
    *earlier, last = (move for _, move in recording.moves())
    for move in earlier:
        budget.check()
        game.play(move)
    position = Position(game.view())
    if not (grade := find_easiest(position, {}, budget).grade):
        return None
    known = Analysis(Reasoning(position), budget.share(0.3)).reasoning
    flags = _flags(known, grade, budget.share(0.4))
    for cell in game.targets(last.action, game.grid.cell(last.x, last.y)):
        flags.pop(cell, None)
    return _puzzle(variant, position, flags, grade)


def _positions(
    layout: Layout, first: Cell, grade: Grade, random: Random, budget: Budget
) -> Iterator[Position]:
    """Play a layout without hitting a mine, and yield the positions that have this grade."""
    game, cells = Game.from_layout(layout), [first]
    while True:
        game.play_all([Move(Action.REVEAL, *game.grid.xy(cell)) for cell in cells])
        if game.state.is_over:
            return
        position = Position(game.view())
        found = find_easiest(position, {}, budget)
        if found.grade is grade and game.grid.size - len(position.covered) >= MIN_OPEN:
            yield position
        cells = found.safe or [random.choice([c for c in position.covered if not layout.sign(c)])]


def _flags(known: Reasoning, grade: Grade, budget: Budget) -> dict[Cell, Options]:
    """Return the proven mines to flag, leaving out any whose flag would make the puzzle easier."""
    mines = [(cell, known.options[cell]) for cell in known.mines() if known.options[cell] in _FLAGS]
    if grade is Grade.ONE_NUMBER:
        return dict(mines)
    flags: dict[Cell, Options] = {}

    def add(some: list[tuple[Cell, Options]]) -> None:
        if find_easiest(known.position, flags | dict(some), budget).grade is grade:
            flags.update(some)
        elif half := len(some) // 2:
            add(some[:half])
            add(some[half:])

    with suppress(OutOfBudget):
        add(mines)
    return flags


def _is_worth_asking(
    known: Reasoning, flags: dict[Cell, Options], grade: Grade, budget: Budget
) -> bool:
    """Return whether a position has enough wrong answers to be a puzzle.

    At the two lowest grades, the right answer must also follow from the flags in a single step.
    """
    position = known.position
    if len(position.covered) - len(flags) - len(known.safe()) < MIN_WRONG:
        return False
    if grade > Grade.TWO_NUMBERS:
        return True
    options = Reasoning(position, flags).options
    beside = ClueGraph(position.clues, options).clues_by_cell.values()
    groups = {group for clues in beside for group in combinations(clues, grade)}
    return any(SAFE in Sweep(group, options, budget).options().values() for group in groups)


def _puzzle(
    variant: Variant, position: Position, flags: dict[Cell, Options], grade: Grade
) -> Puzzle:
    view, symbols = position.view, bytearray(position.view.symbols)
    for cell in position.covered:
        symbols[cell] = _FLAGS[flags[cell]] if cell in flags else COVERED
    return Puzzle(variant, view.grid.width, view.mines, bytes(symbols), grade)
