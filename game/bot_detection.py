"""Tells a program's win from a person's by how fast it was played.

Only the totals of a game are judged, so a network that delivers clicks in bursts accuses no one.
The limits lie well beyond the best human games, which stay under 6 moves a second.
"""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, pstdev

from game.metrics import Metrics
from game.replay import Recording
from game.view import State

MIN_MS = 200
MIN_MS_PER_MOVE = 70
MAX_SPEED = 15
"""Both speed limits are in 3BV/s."""
LONG_BBBV, MAX_LONG_SPEED = 40, 10
"""A board with at least this 3BV has the lower limit, since no one sprints through a long game."""
MIN_GAPS = 4


def is_too_fast(metrics: Metrics, timed_moves: int) -> bool:
    """Return whether a win was too fast for a person.

    `timed_moves` counts the moves after the first reveal that changed the board.
    """
    most_speed = MAX_LONG_SPEED if metrics.bbbv >= LONG_BBBV else MAX_SPEED
    return (
        metrics.ms < MIN_MS + MIN_MS_PER_MOVE * timed_moves
        or metrics.bbbv * 1000 > most_speed * metrics.ms
    )


def get_move_times(recording: Recording) -> list[int]:
    """Return the time of each move after the first reveal that changed the board."""
    game, times = recording.new_game(), []
    for ms, move in recording.moves():
        is_timed = game.state is not State.READY
        if (outcome := game.play(move)) and outcome.changed and is_timed:
            times.append(ms)
    return times


def timing_variation(times: Sequence[int]) -> float | None:
    """Return the standard deviation of the waits between moves, divided by their mean.

    A perfectly regular player gets 0. Moves that arrived together count as one. Return None if
    there are too few waits to tell.
    """
    gaps = [later - earlier for earlier, later in pairwise([0, *times]) if later > earlier]
    return pstdev(gaps) / fmean(gaps) if len(gaps) >= MIN_GAPS else None
