"""Reads bytes that are written as hexadecimal text, which is how players pass an MBF around."""

import re
import unicodedata

from game.errors import BadInput
from game.messages import msg

_SEPARATORS = re.compile(r"[\s,;]+")
_BYTES = re.compile(r"(?:0x)?((?:[0-9a-f]{2})+)", re.IGNORECASE)
_HEADER = re.compile(r"(?:[\s,;]*(?:0x)?[0-9a-f]{2}){4}", re.IGNORECASE)
_HEADER_BYTES = 1000
"""The header is sought in these first bytes, since cleaning a large replay takes much memory."""
MAX_QUOTED = 20


def decode_hex_text(data: bytes) -> bytes | None:
    """Return the bytes that the text spells, or None if it doesn't begin with four of them."""
    if not _HEADER.match(_clean(data[:_HEADER_BYTES])):
        return None
    lines = enumerate(_clean(data).splitlines(), 1)
    words = ((number, word) for number, line in lines for word in _SEPARATORS.split(line))
    return b"".join(_read_word(word, number) for number, word in words if word)


def _clean(data: bytes) -> str:
    text = unicodedata.normalize("NFKC", data.decode("utf-8-sig", errors="replace"))
    # Text that is copied from a chat or a web page can hold invisible formatting characters.
    return "".join(letter for letter in text if unicodedata.category(letter) != "Cf")


def _read_word(word: str, line: int) -> bytes:
    if found := _BYTES.fullmatch(word):
        return bytes.fromhex(found[1])
    raise BadInput(
        msg(
            "Line %(line)s has “%(word)s”. A board in hexadecimal text may hold only pairs of "
            "the digits 0 to 9 and A to F.",
            line=line,
            word=word[:MAX_QUOTED],
        )
    )
