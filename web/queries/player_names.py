"""Checks, tidies and compares players' names."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache

import regex

from game.errors import BadInput
from game.messages import msg
from web.queries.look_alikes import skeleton

ANONYMOUS = "Anonymous"
MAX_LENGTH = 24
# The longest emoji, a kiss with two skin tones, joins four pictures in ten code points.
_MAX_CHAIN = 10
_MAX_PICTURES = 4
_MAX_CODE_POINTS = MAX_LENGTH * _MAX_CHAIN

# This matches control characters, lone surrogates, and marks that reverse the text's direction.
_FORBIDDEN = regex.compile(r"[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]")
# Unicode classes these as symbols or letters, but they are blanks, such as Braille's.
_BLANK = r"\u2800\u303f\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159"
_ZERO_WIDTH = r"\p{Cf}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}"
_VISIBLE = regex.compile(rf"[^\s\p{{M}}{_ZERO_WIDTH}{_BLANK}]")
_ANY_BLANK, _ANY_ZERO_WIDTH = regex.compile(f"[{_BLANK}]"), regex.compile(f"[{_ZERO_WIDTH}]")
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


@lru_cache(maxsize=1024)
def name_key(name: str | None) -> str:
    """Return a key that ignores case, spacing, invisible characters and look-alike letters.

    A stored key may come from other Unicode data, so pass it through here before comparing it.
    """
    shown = _ANY_ZERO_WIDTH.sub("", _ANY_BLANK.sub(" ", name or ANONYMOUS))
    # One replacement can lead to another, as from a Cherokee letter to "M" and on to "rn".
    letters = _fold(_fold(shown))
    # The skeleton spells "m" as "rn", which would make a search for "n" find every "m".
    return unicodedata.normalize("NFC", " ".join(letters.replace("rn", "m").split()))


def is_same_name(one: str, other: str, key: Callable[[str], str] = name_key) -> bool:
    """Return whether two names can be taken for each other.

    A key ignores case, so it can't see that "BiII" passes for "Bill". The skeleton as typed can.
    """
    return not {key(one), key(skeleton(one))}.isdisjoint({key(other), key(skeleton(other))})


def _fold(text: str) -> str:
    small = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return "".join(map(_small_skeleton, small))


@lru_cache(maxsize=1024)
def _small_skeleton(letter: str) -> str:
    """Some letters look Latin only as capitals, such as the Cyrillic ones for "B" and "H"."""
    small, capital = skeleton(letter), skeleton(letter.upper())
    return (capital if capital.isascii() and not small.isascii() else small).casefold()


def _is_overlong(character: str) -> bool:
    return len(character) > _MAX_CHAIN or len(_PICTURE.findall(character)) > _MAX_PICTURES
