"""What a name may be."""

import unicodedata

import regex

from game.errors import BadInput
from game.messages import msg

ANONYMOUS = "Anonymous"
MAX_LENGTH = 24
_MAX_CODE_POINTS = MAX_LENGTH * 10  # The longest emoji take ten.

# Controls, lone surrogates, and the marks that would turn the text around them backwards.
_FORBIDDEN = regex.compile(r"[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]")
_VISIBLE = regex.compile(r"[^\s\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}\u2800]")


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
    if not _VISIBLE.search(name):
        raise BadInput(
            msg(
                "A name has 1 to %(most)s characters, at least one of them visible.",
                most=MAX_LENGTH,
            )
        )
    return unicodedata.normalize("NFC", name)


def name_key(name: str | None) -> str:
    """The same for names that differ only in how they were typed."""
    return unicodedata.normalize("NFC", " ".join((name or ANONYMOUS).split())).casefold()
