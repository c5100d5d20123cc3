"""How many games of each group lie in each stretch of a history.

From that, a page of the history knows its number of pages and where to begin reading, with any
filter and however deep it is.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from web.stats.rows import Row

FIRST_SIZE = 100
MOST = 48
"""Beyond so many, neighbours are joined in pairs."""


class Group(NamedTuple):
    level: str
    variant: str
    source: str
    state: str


@dataclass
class Stretch:
    until: int
    """When its last game was made."""
    games: int = 0
    counts: Counter[Any] = field(default_factory=Counter)
    """By the values of a `Group`."""

    def count(self, is_wanted: Callable[[Group], bool]) -> int:
        return sum(games for group, games in self.counts.items() if is_wanted(Group(*group)))


class Window(NamedTuple):
    """The games made later than `after` and up to `until`, but for the newest `skip`."""

    after: int
    until: int
    skip: int


@dataclass
class Stretches:
    all: list[Stretch] = field(default_factory=list)
    """Oldest first."""
    size: int = field(default_factory=lambda: FIRST_SIZE)

    @property
    def games(self) -> int:
        return sum(stretch.games for stretch in self.all)

    def add(self, row: Row) -> None:
        """Games come oldest first."""
        last = self.all[-1] if self.all else None
        if last is None or (last.games >= self.size and last.until < row.created_at):
            if len(self.all) >= MOST:
                self._join_pairs()
            self.all.append(last := Stretch(row.created_at))
        last.until = row.created_at
        last.games += 1
        last.counts[row.level, row.variant, row.source, row.state] += 1

    def count(self, is_wanted: Callable[[Group], bool]) -> int:
        return sum(stretch.count(is_wanted) for stretch in self.all)

    def window(self, is_wanted: Callable[[Group], bool], skip: int, limit: int) -> Window:
        """Where `limit` wanted games lie, after the newest `skip` of them."""
        until, left, missing = -1, skip, skip + limit
        for stretch in reversed(self.all):
            if missing <= 0:
                return Window(stretch.until, until, left)
            games = stretch.count(is_wanted)
            missing -= games
            if until < 0 and games > left:
                until = stretch.until
            elif until < 0:
                left -= games
        return Window(-1, until, left)

    def to_plain(self) -> Any:
        return self.size, [(each.until, each.games, list(each.counts.items())) for each in self.all]

    @classmethod
    def from_plain(cls, plain: Any) -> "Stretches":
        size, stored = plain
        stretches = [
            Stretch(until, games, Counter({tuple(group): count for group, count in counts}))
            for until, games, counts in stored
        ]
        return cls(stretches, size)

    def _join_pairs(self) -> None:
        pairs = zip(self.all[::2], self.all[1::2], strict=True)
        self.all = [Stretch(b.until, a.games + b.games, a.counts + b.counts) for a, b in pairs]
        self.size *= 2
