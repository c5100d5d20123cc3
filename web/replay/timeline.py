"""What each move of a game changed, in the form that the replay's script reads."""

from collections.abc import Iterable
from itertools import chain

from game.replay import Frame
from game.symbols import COVERED


def build_timeline(frames: Iterable[Frame]) -> list[list[int]]:
    """Return a list for each move: time, cell, both flag counters, then pairs of cell and symbol.

    With these, the script can show any moment without a request and without knowing the rules.
    """
    return [
        [frame.ms, frame.cell, *frame.flags_left, *chain.from_iterable(frame.shown.items())]
        for frame in frames
    ]


def list_symbols(frames: Iterable[Frame]) -> list[int]:
    return sorted({COVERED}.union(*(frame.shown.values() for frame in frames)))
