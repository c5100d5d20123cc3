"""Turns our moves into the clicks that do the same in another program."""

from collections.abc import Iterator

from game.formats.mouse_events import Button, Click
from game.moves import Action, Move
from game.replay import Recording
from game.rules import Game
from game.symbols import BLANK, FLAG
from game.view import State


def export_clicks(recording: Recording) -> tuple[list[Click], State]:
    """Return the clicks, and the state that the game ends in."""
    game, clicks, latest = recording.new_game(), list[Click](), 0
    for ms, move in recording.moves():
        # The clock is 0 until the first reveal, even if merged batches gave that move a later time.
        latest = 0 if game.state is State.READY else max(latest, ms)
        clicks += (Click(latest, button, x, y) for button, x, y in _play(game, move))
    return clicks, game.state


def _play(game: Game, move: Move) -> Iterator[tuple[Button, int, int]]:
    action, x, y = move
    cell = game.grid.cell(x, y)
    before, targets = game.cells[cell], game.targets(action, cell)
    game.play(move)
    if action is Action.REVEAL:
        yield Button.LEFT, x, y
    # Other programs can't chord on a blank, so each of its neighbours gets a click.
    elif action is Action.CHORD and before == BLANK and targets:
        yield from ((Button.LEFT, *game.grid.xy(target)) for target in targets)
    elif action is Action.CHORD:
        yield Button.BOTH, x, y
    # A right click places or removes a flag, and on an open cell does nothing. No click makes a
    # question mark, or leaves a covered cell as it is.
    elif (before == FLAG) != (game.cells[cell] == FLAG) or game.is_open(cell):
        yield Button.RIGHT, x, y
