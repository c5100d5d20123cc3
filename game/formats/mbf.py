"""Reads and writes MBF: a board's width, height and number of mines, then x and y for each mine."""

import struct

from game.errors import BadInput
from game.formats.build_layout import build_layout
from game.formats.hex_text import decode_hex_text
from game.grid import MAX_SIDE
from game.layout import Layout
from game.messages import msg

_HEADER = struct.Struct(">BBH")


def write(layout: Layout) -> bytes:
    grid, mined = layout.grid, sorted(layout.mined)
    header = _HEADER.pack(grid.width, grid.height, len(mined))
    return header + bytes(number for cell in mined for number in grid.xy(cell))


def read(data: bytes) -> Layout:
    """Return the board of a binary file, or of the same bytes in hexadecimal text."""
    data = decode_hex_text(data) or data
    if not is_whole(data):
        raise BadInput(
            msg(
                "The board’s first four bytes say that it is %(stated)s bytes long, but the text "
                "has %(found)s. Copy the whole board, and nothing else.",
                stated=stated_length(data),
                found=len(data),
            )
        )
    return build_layout(data[0], data[1], _mines(data))


def is_whole(data: bytes) -> bool:
    """Return whether the data is as long as its header says. The format has no signature."""
    return len(data) == stated_length(data)


def is_cut_short(data: bytes) -> bool:
    if not _HEADER.size <= len(data) < stated_length(data):
        return False
    width, height, count = _HEADER.unpack_from(data)
    # Plain text could pass for a list of mines, but a real board's header is not printable text.
    is_text = data[:4].isascii() and data[:4].decode().isprintable()
    fits = count < width * height and all(x < width and y < height for x, y in _mines(data))
    return fits and max(width, height) <= MAX_SIDE and not is_text


def stated_length(data: bytes) -> int:
    return _HEADER.size + 2 * int.from_bytes(data[2:4])


def _mines(data: bytes) -> list[tuple[int, int]]:
    numbers = data[_HEADER.size :]
    return list(zip(numbers[::2], numbers[1::2], strict=False))
