"""One byte for each thing that a cell can show.

A game's cells are stored as these symbols, so none of them may ever change its meaning.
"""

from dataclasses import dataclass, field

COVERED, FLAG, NEGATIVE_FLAG, QUESTION = b"?+~:"
BLANK, HIT = b".#"
NUMBERS: dict[int | None, int] = {
    None: BLANK,
    **dict(enumerate(b"0123456789ABCDEFGHIJKLMNO")),
    **{-size: symbol for size, symbol in enumerate(b"abcdefghijklmnopqrstuvwx", 1)},
}

# Only the view of a lost game has these.
MINE, NEGATIVE_MINE, NEGATIVE_HIT, WRONG_FLAG = b"*-=!"
UNOPENED = 0x80
"""Added to the symbol of a number that was never opened."""

FLAG_SIGNS = {FLAG: 1, NEGATIVE_FLAG: -1}
OPENABLE = frozenset((COVERED, QUESTION))
CLOSED = OPENABLE.union(FLAG_SIGNS)
OPEN = frozenset(NUMBERS.values())


@dataclass(frozen=True)
class Look:
    """What a symbol means."""

    state: str
    number: int | None = None
    exploded: bool = False
    words: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "words", self._in_words())

    def _in_words(self) -> str:
        number = "blank" if self.number is None else str(self.number).replace("-", "minus ")
        special = {"open": number, "unopened": f"unopened {number}", "question": "question mark"}
        words = special.get(self.state, self.state.replace("-", " "))
        return f"exploded {words}" if self.exploded else words


LOOKS = {
    COVERED: Look("covered"),
    FLAG: Look("flag"),
    NEGATIVE_FLAG: Look("negative-flag"),
    QUESTION: Look("question"),
    MINE: Look("mine"),
    NEGATIVE_MINE: Look("negative-mine"),
    HIT: Look("mine", exploded=True),
    NEGATIVE_HIT: Look("negative-mine", exploded=True),
    WRONG_FLAG: Look("wrong-flag"),
    **{symbol: Look("open", number) for number, symbol in NUMBERS.items()},
    **{symbol + UNOPENED: Look("unopened", number) for number, symbol in NUMBERS.items()},
}
