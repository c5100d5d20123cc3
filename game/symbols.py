"""Defines one byte, a symbol, for each thing that a cell can show.

A game's cells are stored as these symbols, so none of them may ever change its meaning.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from game.messages import Message, pmsg

COVERED, FLAG, NEGATIVE_FLAG, QUESTION = b"?+~:"
BLANK, HIT = b".#"
NUMBERS: dict[int | None, int] = {
    None: BLANK,
    **dict(enumerate(b"0123456789ABCDEFGHIJKLMNO")),
    **{-size: symbol for size, symbol in enumerate(b"abcdefghijklmnopqrstuvwx", 1)},
}

# These symbols appear only in the view of a lost game.
MINE, NEGATIVE_MINE, NEGATIVE_HIT, WRONG_FLAG = b"*-=!"
UNOPENED = 0x80
"""This is added to the symbol of a number that is shown after a loss, but was never opened."""

FLAG_SIGNS = {FLAG: 1, NEGATIVE_FLAG: -1}
OPENABLE = frozenset((COVERED, QUESTION))
CLOSED = OPENABLE.union(FLAG_SIGNS)
OPEN = frozenset(NUMBERS.values())

LOOK_NAMES = {
    "covered": pmsg("a cell shows", "covered"),
    "flag": pmsg("a cell shows", "flag"),
    "negative-flag": pmsg("a cell shows", "negative flag"),
    "question": pmsg("a cell shows", "question mark"),
    "mine": pmsg("a cell shows", "mine"),
    "negative-mine": pmsg("a cell shows", "negative mine"),
    "wrong-flag": pmsg("a cell shows", "wrong flag"),
    "mine exploded": pmsg("a cell shows", "exploded mine"),
    "negative-mine exploded": pmsg("a cell shows", "exploded negative mine"),
    "open": pmsg("a cell shows", "blank"),
    "open number": pmsg("a cell shows", "%(number)s"),
    "open minus": pmsg("a cell shows", "minus %(number)s"),
    "unopened": pmsg("a cell shows", "unopened blank"),
    "unopened number": pmsg("a cell shows", "unopened %(number)s"),
    "unopened minus": pmsg("a cell shows", "unopened minus %(number)s"),
}
"""These are the names that a screen reader says. `CellLook.name` builds the key."""


@dataclass(frozen=True)
class CellLook:
    """Describes what a symbol shows."""

    state: str
    number: int | None = None
    exploded: bool = False

    @cached_property
    def name(self) -> Message:
        if self.number is None:
            return LOOK_NAMES[f"{self.state} exploded" if self.exploded else self.state]
        kind = "minus" if self.number < 0 else "number"
        return replace(LOOK_NAMES[f"{self.state} {kind}"], values={"number": abs(self.number)})


LOOKS = {
    COVERED: CellLook("covered"),
    FLAG: CellLook("flag"),
    NEGATIVE_FLAG: CellLook("negative-flag"),
    QUESTION: CellLook("question"),
    MINE: CellLook("mine"),
    NEGATIVE_MINE: CellLook("negative-mine"),
    HIT: CellLook("mine", exploded=True),
    NEGATIVE_HIT: CellLook("negative-mine", exploded=True),
    WRONG_FLAG: CellLook("wrong-flag"),
    **{symbol: CellLook("open", number) for number, symbol in NUMBERS.items()},
    **{symbol + UNOPENED: CellLook("unopened", number) for number, symbol in NUMBERS.items()},
}
