"""Gives look-alike texts one spelling: their confusable skeleton, as Unicode's UTS #39 calls it."""

import unicodedata
from functools import cache

from confusable_homoglyphs.utils import load


def skeleton(text: str) -> str:
    """Return the text with each character replaced by the one that stands for its look-alikes."""
    return unicodedata.normalize("NFD", text).translate(_load_prototypes())


@cache
def _load_prototypes() -> dict[int, str]:
    # The library puts direction marks around right-to-left characters.
    alikes = {
        text.strip("\u200e"): [each["c"].strip("\u200e") for each in others]
        for text, others in load("confusables.json").items()
    }

    # It lists each pair both ways, so the prototype is the one that has the most look-alikes.
    def rank(text: str) -> tuple[int, int, str]:
        return -len(alikes.get(text, ())), -len(text), text

    return {ord(text): min(text, *alikes[text], key=rank) for text in alikes if len(text) == 1}
