"""The history's filters and sort order, which are read from the query string."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import ColumnElement, Double, case, cast, func

from game.levels import TITLES
from game.messages import translatable
from game.sources import Source
from game.variants import VARIANTS
from game.view import State
from models import GameRecord
from web.form_fields import Fields, read_choice, read_optional_int
from web.queries.listed_level import LISTED_LEVEL
from web.stats.queries import FINISHED, UNFINISHED, is_in_running_round

ALL = "all"
STATES = {
    "won": (State.WON,),
    "no-flags": (State.WON,),
    "lost": (State.LOST,),
    "unfinished": UNFINISHED,
}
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
        "no-flags": translatable("Wins without flags"),
        "lost": translatable("Losses"),
        "unfinished": translatable("Unfinished"),
    },
    "sort": {
        "newest": translatable("Newest first"),
        "oldest": translatable("Oldest first"),
        "time": translatable("Shortest time"),
        "speed": translatable("Highest 3BV/s"),
        "bbbv": translatable("Highest 3BV"),
        "efficiency": translatable("Most efficient"),
    },
}
"""This maps each field to its values and their titles. The first value is the default."""


@dataclass(frozen=True)
class HistoryFilters:
    level: str = ALL
    variant: str = ALL
    source: str = ALL
    result: str = ALL
    sort: str = "newest"
    after: int | None = None
    until: int | None = None
    """`after` and `until` limit `created_at`. The link of an `UnfinishedRun` sets them."""

    @classmethod
    def from_query(cls, fields: Fields) -> "HistoryFilters":
        chosen = {
            name: read_choice(fields, name, {v: str(v) for v in values}, next(iter(values)))
            for name, values in CHOICES.items()
        }
        after = read_optional_int(fields, "after", range(10**15))
        until = read_optional_int(fields, "until", range(10**15))
        return cls(**chosen, after=after, until=until)

    @property
    def fields(self) -> dict[str, str | int]:
        defaults = asdict(HistoryFilters())
        return {name: value for name, value in asdict(self).items() if value != defaults[name]}

    @property
    def is_bounded(self) -> bool:
        return self.after is not None or self.until is not None

    @property
    def is_by_date(self) -> bool:
        """Return whether to sort by date. Unfinished games always are, as they have no score."""
        return self.sort in ("newest", "oldest") or self.result == "unfinished"

    @property
    def fills_page(self) -> ColumnElement[bool]:
        """Match the games that count toward a page's length. By default, finished ones do."""
        return GameRecord.state.in_(STATES.get(self.result, FINISHED))

    @property
    def order(self) -> list[ColumnElement[Any]]:
        game = GameRecord
        if self.is_by_date:
            made = game.created_at.asc() if self.sort == "oldest" else game.created_at.desc()
            # An `UnfinishedRun` is a range of times, so those of one millisecond stay together.
            return [made, game.state.in_(UNFINISHED), game.id.asc()]
        cleared = cast(game.bbbv_cleared, Double)
        rates = {
            "speed": cleared / func.nullif(game.clock_ms, 0),
            "efficiency": cleared / func.nullif(game.moves - game.turned_flags, 0),
        }
        # A game in a running race round sorts last, or its position would give away its 3BV.
        best = case((is_in_running_round(), None), else_=rates.get(self.sort, game.bbbv))
        figure = game.clock_ms.asc() if self.sort == "time" else best.desc().nulls_last()
        return [game.state != State.WON, figure, game.created_at.asc(), game.id.asc()]

    @property
    def conditions(self) -> list[ColumnElement[bool]]:
        game = GameRecord
        chosen = (game.variant, self.variant), (game.source, self.source)
        found = [column == name for column, name in chosen if name != ALL]
        if self.level != ALL:
            found.append(LISTED_LEVEL.in_([self.level]))
        if self.result != ALL or not self.is_by_date:
            found.append(self.fills_page)
        if self.result == "no-flags":
            found.append(game.has_flagged.is_(False))
        if self.after is not None:
            found.append(game.created_at > self.after)
        if self.until is not None:
            found.append(game.created_at <= self.until)
        return found
