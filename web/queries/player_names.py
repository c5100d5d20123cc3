"""What a name may be."""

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

# Controls, lone surrogates, and the marks that would turn the text around them backwards.
_FORBIDDEN = regex.compile(r"[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]")
# The last six count as symbols or letters, but are blanks: in Braille, beside ideographs, for an
# embedded object, among hieroglyphs and in music.
_VISIBLE = regex.compile(
    r"[^\s\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}"
    r"\u2800\u303f\ufffc\U00013441\U00013442\U0001d159]"
)
_PICTURE = regex.compile(r"\p{Extended_Pictographic}")


def parse_name(text: str) -> str:
    """A tidy name. Its length is counted as a reader would: a flag or a family is one character."""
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
    """Without spaces, combining marks, and whatever else draws nothing by itself."""
    return "".join(_VISIBLE.findall(text))


def name_key(name: str | None) -> str:
    """The same for names that differ only in how they were typed."""
    return unicodedata.normalize("NFC", " ".join((name or ANONYMOUS).split())).casefold()


def _is_overlong(character: str) -> bool:
    return len(character) > _MAX_CHAIN or len(_PICTURE.findall(character)) > _MAX_PICTURES
