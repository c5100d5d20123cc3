"""Detects a file's type from its content, and builds the errors that all types share."""

import re
from enum import StrEnum

from game.errors import BadInput
from game.formats import mbf
from game.formats.hex_text import decode_hex_text
from game.messages import msg


class FileType(StrEnum):
    AVF = "avf"
    EVF = "evf"
    RMV = "rmv"
    MVF = "mvf"
    MBF = "mbf"


_RMV, _RMV_VERSIONS = b"*rmv", (b"\0\1", b"\0\2")
_MVF, _MVF_097 = b"\x11Minesweeper Clone", b"\t2004-2005"
# Before Clone 0.97, an MVF had no signature. It starts like an MBF of one of three levels, and goes
# on with mouse events, a time and a checksum.
_OLD_MVF_STARTS = bytes([8, 8, 0, 10]), bytes([16, 16, 0, 40]), bytes([30, 16, 0, 99])
_OLD_MVF_SHORTEST_REST = 15
_NEWEST_EVF = 4
# AVF and EVF files have no signature, so an AVF file is recognized by its shape. It starts with a
# version, four random bytes and the level. After the mines comes a summary of dates, 3BV and time.
_AVF_SUMMARY = re.compile(rb"\[[0-3]\|[^\]]{0,200}\|B\d+T")
_AVF_SUMMARY_WITHIN = 21_000
_AVF_START = re.compile(rb"[/-4]....[\3-\6]", re.DOTALL)


def detect_file_type(data: bytes) -> FileType:
    if not data:
        raise BadInput(msg("The file is empty."))
    if data.startswith(_RMV):
        _check_version(data[len(_RMV) :], *_RMV_VERSIONS)
        return FileType.RMV
    if data.startswith(_MVF):
        _check_version(data[len(_MVF) :], _MVF_097)
        return FileType.MVF
    if mbf.is_whole(data) or decode_hex_text(data):
        return FileType.MBF
    if _is_old_mvf(data):
        raise BadInput(
            msg(
                "This MVF’s version is too old: it is from Minesweeper Clone 0.96 or earlier. "
                "Only those from 0.97 can be read."
            )
        )
    if _AVF_START.match(data) or _AVF_SUMMARY.search(data[:_AVF_SUMMARY_WITHIN]):
        return FileType.AVF
    if _has_evf_header(data):
        if data[0] > _NEWEST_EVF:
            raise version_error()
        return FileType.EVF
    if _RMV.startswith(data) or _MVF.startswith(data) or mbf.is_cut_short(data):
        raise truncated_error()
    raise BadInput(
        msg(
            "This is not a replay or a board. The file has to be an AVF, EVF, RMV, MVF or MBF. "
            "An MBF in hexadecimal text must be saved as UTF-8, with nothing before its digits."
        )
    )


def truncated_error() -> BadInput:
    return BadInput(msg("The file is cut short: it ends before its game or board does."))


def damaged_error() -> BadInput:
    return BadInput(msg("The file is damaged, and can’t be read."))


def version_error() -> BadInput:
    return BadInput(
        msg(
            "This version of the format can’t be read. These can: MVF from Minesweeper Clone "
            "0.97, EVF up to version 4, and RMV up to version 2."
        )
    )


def _check_version(rest: bytes, *readable: bytes) -> None:
    if len(rest) < len(readable[0]):
        raise truncated_error()
    if not rest.startswith(readable):
        raise version_error()


def _is_old_mvf(data: bytes) -> bool:
    rest = len(data) - mbf.stated_length(data)
    return data.startswith(_OLD_MVF_STARTS) and rest >= _OLD_MVF_SHORTEST_REST


def _has_evf_header(data: bytes) -> bool:
    """Return whether the data starts like an EVF file.

    That means a version, one or two bytes of flags whose low bits are 0, and a possible board.
    """
    if len(data) < 8 or data[0] > 2 * _NEWEST_EVF:
        return False
    has_settings = data[0] >= 3
    unused = data[1] & 0b111 or (has_settings and data[2] & 0b11111)
    rows, columns, high, low, pixels = data[2 + has_settings :][:5]
    return not unused and 256 * high + low < rows * columns and pixels >= 5
