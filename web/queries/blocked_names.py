import unicodedata
from functools import lru_cache

import regex
from sqlalchemy import select

from game.errors import BadInput
from game.messages import msg
from models import BlockedName, db
from web.queries.player_names import is_same_name, name_key, visible_part

# Normalizing leaves letters such as ø and ł whole, so the base letter is read from their names.
_BASE_LETTER = regex.compile(r"LATIN (?:SMALL|CAPITAL) LETTER (?:DOTLESS )?([A-Z])(?: WITH .+)?")
_SPELLED_OUT = str.maketrans({"æ": "ae", "œ": "oe", "ð": "d", "þ": "th"})


@lru_cache(maxsize=4096)  # Each new name is compared with every blocked one.
def block_key(name: str) -> str:
    """Return a key like `name_key`'s that also ignores all spaces and accents."""
    return plain_spelling(name_key(plain_spelling(name)))


def plain_spelling(name: str) -> str:
    """Return the name in lower case, without spaces or accents. A block is stored in this form."""
    # Accents are also removed before casefolding, which would turn one Greek accent into a letter.
    letters = _unaccented(_unaccented(name).casefold()).translate(_SPELLED_OUT)
    # A name of nothing but accents would get an empty key, so it keeps its accents.
    return "".join(map(_base_letter, letters)) or name_key(name).replace(" ", "")


def refuse_if_blocked(name: str) -> None:
    blocked = db.session.scalars(select(BlockedName.key))
    if any(is_same_name(name, each, block_key) for each in blocked.all()):
        raise BadInput(msg("That name is not allowed on this site. Choose another."))


def _unaccented(text: str) -> str:
    return visible_part(unicodedata.normalize("NFKD", text))


@lru_cache(maxsize=1024)
def _base_letter(letter: str) -> str:
    match = _BASE_LETTER.fullmatch(unicodedata.name(letter, ""))
    return match[1].lower() if match else letter
