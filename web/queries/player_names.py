"""Checks, tidies and compares players' names."""

import unicodedata

import regex

from game.errors import BadInput
from game.messages import msg

ANONYMOUS = "Anonymous"
MAX_LENGTH = 24
# The longest emoji, a kiss with two skin tones, joins four pictures in ten code points.
_MAX_CHAIN = 10
_MAX_PICTURES = 4
_MAX_CODE_POINTS = MAX_LENGTH * _MAX_CHAIN

# This matches control characters, lone surrogates, and marks that reverse the text's direction.
_FORBIDDEN = regex.compile(r"[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]")
# Unicode classes the last six as symbols or letters, but they are blanks, such as Braille's.
_VISIBLE = regex.compile(
    r"[^\s\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}"
    r"\u2800\u303f\ufffc\U00013441\U00013442\U0001d159]"
)
_PICTURE = regex.compile(r"\p{Extended_Pictographic}")


def parse_name(text: str) -> str:
    """Return the name tidied, or refuse it. Even a compound emoji counts as one character."""
    name = " ".join(text.split())
    if len(name) > _MAX_CODE_POINTS or len(regex.findall(r"\X", name)) > MAX_LENGTH:
        raise BadInput(
            msg("That name is too long. A name has 1 to %(most)s characters.", most=MAX_LENGTH)
        )
    if _FORBIDDEN.search(name):
        raise BadInput(
            msg(
                "A name can't hold control characters. Use 1 to %(most)s visible characters.",
                most=MAX_LENGTH,
            )
        )
    if not visible_part(name):
        raise BadInput(
            msg(
                "A name has 1 to %(most)s characters, at least one of them visible.",
                most=MAX_LENGTH,
            )
        )
    name = unicodedata.normalize("NFC", name)
    if any(map(_is_overlong, regex.findall(r"\X", name))):
        raise BadInput(
            msg("A character in that name is too long: it joins too many emoji or accents.")
        )
    return name


def visible_part(text: str) -> str:
    """Return the text without spaces, combining marks and other characters that draw nothing."""
    return "".join(_VISIBLE.findall(text))


def name_key(name: str | None) -> str:
    """Return a key that is the same for names that differ only in case, spacing or encoding."""
    return unicodedata.normalize("NFC", " ".join((name or ANONYMOUS).split())).casefold()


def _is_overlong(character: str) -> bool:
    return len(character) > _MAX_CHAIN or len(_PICTURE.findall(character)) > _MAX_PICTURES
