"""Which games of the history are asked for, and in which order. All of it is in the address."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement

from game.errors import BadInput, quoted
from game.levels import TITLES
from game.messages import msg, translatable
from game.sources import Source
from game.variants import VARIANTS
from game.view import State
from models import GameRecord
from web.core.fields import Fields, choice
from web.stats.stretches import Group

ALL = "all"
FINISHED, UNFINISHED = (State.WON, State.LOST), (State.PLAYING, State.PAUSED)
STATES = {"won": (State.WON,), "lost": (State.LOST,), "unfinished": UNFINISHED}
CHOICES: Mapping[str, Mapping[str, str]] = {
    "level": {ALL: translatable("All levels"), **TITLES},
    "variant": {ALL: translatable("All variants"), **{n: v.title for n, v in VARIANTS.items()}},
    "source": {
        ALL: translatable("All kinds"),
        Source.DEALT: translatable("Ordinary games"),
        Source.DAILY: translatable("Daily boards"),
        Source.RACE: translatable("Race games"),
        Source.GIVEN: translatable("Given boards"),
        Source.IMPORT: translatable("Imported games"),
    },
    "result": {
        ALL: translatable("All results"),
        "won": translatable("Wins"),
        "lost": translatable("Losses"),
        "unfinished": translatable("Unfinished"),
    },
    "sort": {
        "newest": translatable("Newest first"),
        "oldest": translatable("Oldest first"),
        "time": translatable("Shortest time"),
        "speed": translatable("Highest 3BV/s"),
        "bbbv": translatable("Highest 3BV"),
    },
}
"""Each field's values with their titles. The first is its default."""


@dataclass(frozen=True)
class Selection:
    level: str = ALL
    variant: str = ALL
    source: str = ALL
    result: str = ALL
    sort: str = "newest"
    after: int | None = None
    until: int | None = None
    """These two moments bound when a game was made. They are how a folded run is opened."""

    @classmethod
    def read(cls, fields: Fields) -> "Selection":
        chosen = {
            name: choice(fields, name, {each: str(each) for each in values}, next(iter(values)))
            for name, values in CHOICES.items()
        }
        return cls(**chosen, after=_moment(fields, "after"), until=_moment(fields, "until"))

    @property
    def fields(self) -> dict[str, str | int]:
        """Those that differ from their defaults."""
        defaults = asdict(Selection())
        return {name: value for name, value in asdict(self).items() if value != defaults[name]}

    @property
    def is_bounded(self) -> bool:
        return self.after is not None or self.until is not None

    @property
    def is_by_date(self) -> bool:
        """Unfinished games have no figures to be sorted by."""
        return self.sort in ("newest", "oldest") or self.result == "unfinished"

    @property
    def states(self) -> tuple[State, ...]:
        """Of the games that fill a page. With all results, unfinished ones come between them."""
        return STATES.get(self.result, FINISHED)

    def holds(self, group: Group, states: tuple[State, ...]) -> bool:
        return (
            group.state in states
            and self.level in (ALL, group.level)
            and self.variant in (ALL, group.variant)
            and self.source in (ALL, group.source)
        )

    def conditions(self, states: tuple[State, ...]) -> list[ColumnElement[bool]]:
        game = GameRecord
        chosen = (game.level, self.level), (game.variant, self.variant), (game.source, self.source)
        found = [column == name for column, name in chosen if name != ALL]
        found.append(game.state.in_(states))
        if self.after is not None:
            found.append(game.created_at > self.after)
        if self.until is not None:
            found.append(game.created_at <= self.until)
        return found


def _moment(fields: Fields, name: str) -> int | None:
    if not (text := fields.get(name, "").strip()):
        return None
    if not (text.isdecimal() and len(text) <= 15):
        raise BadInput(
            msg(
                "%(text)s is not a moment. Write one in milliseconds since 1970.", text=quoted(text)
            )
        )
    return int(text)
