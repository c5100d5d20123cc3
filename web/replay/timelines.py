"""A replay, and the form in which a page gets it."""

import json
from functools import partial

from game.replay import Recording, Replay, replay
from game.symbols import COVERED
from web.thinking.pool import think
from web.thinking.tasks import replay_whole

LONG_MOVES = 3000
"""A longer log would keep the server from its moves."""


def replay_of(recording: Recording, moves: int, until: int) -> Replay:
    if moves <= LONG_MOVES:
        return replay(recording, until)
    return think(partial(replay_whole, recording, until), seconds=2)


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
