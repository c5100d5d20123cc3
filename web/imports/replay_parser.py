"""Parses one replay file. run_parser.py runs this as a child process, which doesn't load Flask.

ms_toollib aborts its whole process on a malformed file, so the server must never import it.
"""

import os
import pickle
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.errors import BadInput
from game.formats import evf
from game.formats.build_layout import build_layout
from game.formats.clicks_to_moves import ImportedGame, import_clicks
from game.formats.file_types import FileType, damaged_error
from game.formats.mouse_events import Event, events_to_clicks
from game.messages import msg

MAX_MEMORY_BYTES = 60_000_000  # This fits 131,072 mouse events. One more doubles their list.
LARGE_FILE_BYTES = 200_000
"""A larger file's events are read in packed form, since `video.events` takes 700 bytes for each."""
LAST_USUAL_MODE = 10
"""Game modes up to this one differ only in the deal. Later ones reveal or flag by themselves."""


def main(kind: str, seconds: str) -> None:
    """Read a file from standard input, and write the pickled game or error to standard output."""
    import ms_toollib

    _limit_resources(int(seconds))
    readers: dict[str, Any] = {
        FileType.AVF: ms_toollib.AvfVideo,
        FileType.EVF: ms_toollib.EvfVideo,
        FileType.RMV: ms_toollib.RmvVideo,
        FileType.MVF: ms_toollib.MvfVideo,
    }
    answer: ImportedGame | BadInput
    data = sys.stdin.buffer.read()
    try:
        answer = _read(readers[kind](raw_data=data), is_large=len(data) > LARGE_FILE_BYTES)
    except BadInput as refusal:
        answer = refusal
    sys.stdout.buffer.write(pickle.dumps(answer))


def _limit_resources(seconds: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    os.nice(10)
    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds}
    if sys.platform == "linux":
        # RLIMIT_AS also counts mapped files that use no memory, such as locales, so add those.
        with suppress(OSError):
            mapped, resident = map(int, Path("/proc/self/statm").read_bytes().split()[:2])
            unused = (mapped - resident) * resource.getpagesize()
            limits[resource.RLIMIT_AS] = MAX_MEMORY_BYTES + unused
    for what, most in limits.items():
        with suppress(ValueError, OSError):  # There is a lower limit already.
            resource.setrlimit(what, (most, most))


def _read(video: Any, *, is_large: bool) -> ImportedGame:
    # `video.analyse()` is not called, because it keeps a copy of the board for every click.
    video.parse()
    rows = enumerate(video.board)
    mines = [(x, y) for y, row in rows for x, number in enumerate(row) if number < 0]
    layout = build_layout(video.column, video.row, mines)
    if len(mines) != video.mine_num or not video.pix_size:
        raise damaged_error()
    if video.mode > LAST_USUAL_MODE:
        raise BadInput(
            msg("The file’s game has rules that this one lacks, such as chords that go on alone.")
        )
    return import_clicks(
        layout, events_to_clicks(_packed_events(video) if is_large else _events(video))
    )


def _events(video: Any) -> Iterator[Event]:
    pixels = video.pix_size
    for each in video.events:
        if each.event.is_mouse():
            mouse = each.event.unwrap_mouse()
            yield Event(round(each.time * 1000), mouse.mouse, mouse.x // pixels, mouse.y // pixels)


def _packed_events(video: Any) -> Iterator[Event]:
    video.generate_evf_v4_raw_data()
    try:
        yield from evf.read_mouse_events(bytes(video.raw_data))
    except (LookupError, struct.error):  # A NUL in a name makes the later fields unreadable.
        raise damaged_error() from None


if __name__ == "__main__":
    main(*sys.argv[1:])
