"""A replay, and the form in which a page gets it."""

import json
from functools import partial

from game.replay import Recording, Replay, replay
from game.symbols import COVERED
from web.core.workers.pool import run_in_pool
from web.core.workers.tasks import replay_whole

LONG_MOVES = 3000
"""A longer log is replayed in the pool, so that it doesn't delay other players' moves."""


def replay_of(recording: Recording, moves: int, until: int) -> Replay:
    if moves <= LONG_MOVES:
        return replay(recording, until)
    return run_in_pool(partial(replay_whole, recording, until), seconds=2)


def timeline(found: Replay) -> str:
    """For each move: its time, its cell, both counters, and then each changed cell and symbol.

    The page can then show any moment without a request, and still knows no rule.
    """
    moves = [
        [
            frame.ms,
            frame.cell,
            *frame.flags_left,
            *(n for pair in frame.shown.items() for n in pair),
        ]
        for frame in found.frames
    ]
    return json.dumps(moves, separators=(",", ":"))


def symbols_in(found: Replay) -> list[int]:
    return sorted({COVERED}.union(*(frame.shown.values() for frame in found.frames)))
