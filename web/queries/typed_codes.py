"""Reads a race code or a device code as people type or paste it."""

import re
import unicodedata
from urllib.parse import unquote

from web.queries.player_names import visible_part

_IN_LINK = re.compile(r"(?:\bCODE=|RACES/)([^/?&#]+)")
_BEFORE_PARAMETERS = re.compile(r"([^?&#]+)")


def read_code(text: str) -> str:
    """Return only the code's letters and digits, in capitals, even if a whole link was pasted."""
    plain = visible_part(unicodedata.normalize("NFKC", unquote(text))).upper()
    found = _IN_LINK.search(plain) or _BEFORE_PARAMETERS.search(plain)
    return "".join(filter(str.isalnum, found[1])) if found else ""
