"""A replay, and the form in which a page gets it."""

import json
from dataclasses import dataclass
from functools import partial

from game.replay import Recording, Replay, replay
from game.symbols import COVERED, LOOKS
from models import GameRecord
from web.core.workers.pool import run_in_pool
from web.core.workers.tasks import replay_whole
from web.replay.winding import NotReached, stretch

LONG_MOVES = 2000
"""A longer game's timeline is left out of its page, and fetched in parts."""
LARGE_CELLS = 1200
"""So is a larger board's, whose cells also come bare: in full, 10,000 of them take 1 MB."""
PART_MOVES = 1000


@dataclass(frozen=True)
class Scene:
    """What a replay's page shows."""

    replay: Replay
    ms: int
    wanted: int
    is_whole: bool
    """Whether `replay` has the frames of the whole game."""
    part_moves: int = PART_MOVES
    covered: int = COVERED

    @classmethod
    def of(cls, record: GameRecord, move: int) -> "Scene":
        if record.moves <= LONG_MOVES and len(record.cells) <= LARGE_CELLS:
            whole = replay(stretch(record, 0, record.moves), move)
            return cls(whole, whole.frames[move - 1].ms if move else 0, move, is_whole=True)
        if move == record.moves:
            return cls(Replay([], record.load().view()), record.clock_ms, move, is_whole=False)
        try:
            recording = stretch(record, max(0, move - 1), min(1, move))
        except NotReached as so_far:
            recording = so_far.recording
        found = replay(recording, move)
        ms = found.frames[0].ms if found.frames else 0
        return cls(Replay([], found.view), ms, move, is_whole=False)

    @property
    def is_reached(self) -> bool:
        return self.replay.view.moves == self.wanted

    @property
    def is_large(self) -> bool:
        return self.replay.view.grid.size > LARGE_CELLS

    @property
    def symbols(self) -> list[int]:
        return symbols_in(self.replay) if self.is_whole else sorted(LOOKS)


def part(record: GameRecord, after: int) -> str:
    """JSON: each cell's symbol after that many moves, and the timeline of the next ones."""
    found = replay(stretch(record, after, PART_MOVES), after)
    before = json.dumps(list(found.view.symbols), separators=(",", ":"))
    return f'{{"before":{before},"moves":{timeline(found)}}}'


def replay_of(recording: Recording, moves: int, until: int) -> Replay:
    """A long stretch is replayed in the pool, so that it doesn't delay other players' moves."""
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
