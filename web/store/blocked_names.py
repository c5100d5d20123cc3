"""Names that the operator has blocked."""

import unicodedata

import regex

from game.errors import BadInput
from game.messages import msg
from models import BlockedName, db

_IGNORED = regex.compile(r"[\s\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}]")


def block_key(name: str) -> str:
    """The same however the name is cased, spaced or accented."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return _IGNORED.sub("", folded)


def refuse_if_blocked(name: str) -> None:
    if db.session.get(BlockedName, block_key(name)):
        raise BadInput(msg("That name is not allowed on this site. Choose another."))
