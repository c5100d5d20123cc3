"""Writes EVF version 4, the open replay format specified in github.com/eee555/ms-toollib.

Version 3 is simpler, but holds under five hours, and a game in a browser can stay open overnight.
"""

import struct
from collections.abc import Iterator

from game.errors import NotAllowed
from game.formats.mouse_events import Button, Click, Event, click_to_events
from game.formats.moves_to_clicks import export_clicks
from game.layout import Layout
from game.messages import msg
from game.replay import Recording
from game.view import State

VERSION = 4
MAX_MS = 2**32 - 1
PIXELS = 24
"""This is the side of a cell, since the format records the pointer in pixels."""

# The header holds the version, summary, settings, rows, columns, mines, pixels, mode, 3BV, time,
# country and two dates.
_HEADER = struct.Struct(">BBBBBHBHHI2sQQ")
_IS_WON, _HAS_NO_FLAGS, _IS_TRANSCODED = 0x80, 0x10, 0x08
_NO_QUESTION_MARKS = 0x80
_STANDARD_MODE, _NO_COUNTRY = 0, b"XX"
# An event holds its kind, and how far the time and the pointer have moved since the last event.
_EVENT = struct.Struct(">BBhh")
_NAMES = dict(enumerate(["mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"], 1))
_CODES = {name: code for code, name in _NAMES.items()}
_PAUSE, _PAUSE_CODE = struct.Struct(">BH"), 255
_END, _NOTHING = b"\0", b"\0\0"


def write(recording: Recording, software: str) -> bytes:
    """Return the EVF file. It is not marked official or fair, and has no checksum, name or date."""
    layout, grid = recording.layout, recording.layout.grid
    clicks, state = export_clicks(recording)
    if (ms := clicks[-1].ms) > MAX_MS:
        raise NotAllowed(msg("An EVF file can’t hold a game that lasted over 49 days."))
    has_flags = any(click.button is Button.RIGHT for click in clicks)
    summary = (_IS_WON if state is State.WON else 0) | (0 if has_flags else _HAS_NO_FLAGS)
    board = grid.height, grid.width, layout.mines.total, PIXELS
    game = _STANDARD_MODE, layout.bbbv, ms, _NO_COUNTRY, 0, 0
    header = _HEADER.pack(VERSION, summary, _NO_QUESTION_MARKS, *board, *game)
    names, device, metrics, checksum = _END * 3, _NOTHING, _NOTHING, _NOTHING
    about = software.encode() + _END + names + device
    events = b"".join(_packed(_events(layout, clicks), grid.width)) + _END
    return header + about + _mine_bits(layout) + metrics + events + checksum


def read_mouse_events(data: bytes) -> Iterator[Event]:
    """Yield a file's mouse events. The file must have no other events, and no custom metrics."""
    _, summary, _, rows, columns, _, pixels, *_ = _HEADER.unpack_from(data)
    rest = data[_HEADER.size :].split(_END, 6 if summary & _IS_TRANSCODED else 4)[-1]
    at = 2 + int.from_bytes(rest[:2]) + (rows * columns + 7) // 8 + len(_NOTHING)
    ms = x = y = 0
    while code := rest[at]:
        if code == _PAUSE_CODE:
            ms, at = ms + _PAUSE.unpack_from(rest, at)[1], at + _PAUSE.size
        else:
            _, wait, across, down = _EVENT.unpack_from(rest, at)
            ms, x, y, at = ms + wait, (x + across) % 2**16, (y + down) % 2**16, at + _EVENT.size
            yield Event(ms, _NAMES[code], x // pixels, y // pixels)


def _mine_bits(layout: Layout) -> bytes:
    length = (layout.grid.size + 7) // 8
    bits = layout.text.replace(".", "0").replace("*", "1").ljust(8 * length, "0")
    return int(bits, 2).to_bytes(length)


def _events(layout: Layout, clicks: list[Click]) -> Iterator[Event]:
    flags, has_begun = set[tuple[int, int]](), False
    for click in clicks:
        yield from click_to_events(click)
        if has_begun or click.button is Button.BOTH:
            continue
        if click.button is Button.RIGHT:
            flags ^= {(click.x, click.y)}
        elif (click.x, click.y) in flags:
            # Before the first reveal, ms_toollib misses a button's release on a flag. So the button
            # is released once more, off the board.
            yield Event(click.ms, "lr", layout.grid.width, layout.grid.height)
        else:
            has_begun = True


def _packed(events: Iterator[Event], columns: int) -> Iterator[bytes]:
    ms = x = y = 0
    for event in events:
        while event.ms - ms > 0xFF:
            ms += (pause := min(event.ms - ms, 0xFFFF))
            yield _PAUSE.pack(_PAUSE_CODE, pause)
        # The format puts a pointer that is off the board at the board's far corner.
        middle = PIXELS // 2 if event.x < columns else 0
        to_x, to_y = PIXELS * event.x + middle, PIXELS * event.y + middle
        yield _EVENT.pack(_CODES[event.name], event.ms - ms, to_x - x, to_y - y)
        ms, x, y = event.ms, to_x, to_y
