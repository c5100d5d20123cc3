"""Plays through a recording and has the solver judge its moves."""

from collections.abc import Container, Iterator
from dataclasses import replace

from game.grid import Cell
from game.moves import Action, Move
from game.replay import Recording
from game.rules import Game
from game.solver.budget import Budget
from game.solver.verdicts import Judge, Judgement
from game.symbols import FLAG_SIGNS


def review_moves(
    recording: Recording, wanted: Container[int], each_move: float, budget: Budget
) -> dict[int, Judgement]:
    """Judge the `wanted` moves until half of `budget` is spent, and return them by move number.

    At least one move is judged. Each move gets `each_move` seconds of its own, so its verdict
    doesn't depend on how much of `budget` was left.
    """
    game, judge, step = recording.new_game(), Judge(), budget.share(0.5)
    judged = {}
    for number, (_, move) in enumerate(recording.moves(), 1):
        if number in wanted:
            judged[number] = _judge_move(judge, game, move, budget.renewed(each_move))
            if step.is_spent:
                break
        game.play(move)
    return judged


def _judge_move(judge: Judge, game: Game, move: Move, budget: Budget) -> Judgement:
    cell, layout = game.grid.cell(move.x, move.y), game.layout
    targets = game.targets(move.action, cell)
    hit = [target for target in targets if layout and layout.sign(target)]
    found = judge.judge(game.view(), targets, budget, hit)
    if found.loss and move.action is Action.CHORD:
        return replace(found, loss=found.loss._replace(wrong_flags=_misleading_flags(game, cell)))
    return found


def _misleading_flags(game: Game, chorded: Cell) -> tuple[Cell, ...]:
    """Return the wrong flags that let a chord open a mine.

    Usually they lie beside the chorded number. With negative mines those can all be right. Then
    wrong flags elsewhere used up one sign, so the rules thought that no pair of mines could be
    hiding.
    """
    layout = game.layout
    wrong = [
        cell
        for cell, symbol in enumerate(game.cells)
        if symbol in FLAG_SIGNS and layout and FLAG_SIGNS[symbol] != layout.sign(cell)
    ]
    beside = [cell for cell in wrong if cell in game.grid.neighbours[chorded]]
    return tuple(beside or wrong[:1])


def find_moves_to_judge(recording: Recording) -> Iterator[int]:
    """Yield the number of each move that opened a cell."""
    game = recording.new_game()
    for number, (_, move) in enumerate(recording.moves(), 1):
        if game.targets(move.action, game.grid.cell(move.x, move.y)):
            yield number
        game.play(move)
