"""A page of a player's games.

A page holds a number of finished games, and the unfinished ones that lie between them. Those are
folded, so a player who restarts often still sees a full page of results.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import ColumnElement, Double, Select, and_, case, cast, func, select

from game.view import State
from models import GameRecord, db
from web.stats.rows import counted_games, is_sealed
from web.stats.selection import ALL, UNFINISHED, Selection
from web.stats.stretches import Stretches
from web.store.facts import GameFacts
from web.store.games import newest

LONGEST_RUN = 99
"""A run of games that were left is counted only so far."""
READ_AT_ONCE = 500
_END_OF_TIME = 2**62


class Place(NamedTuple):
    """Where a game stands in the history."""

    id: str
    created_at: int


class Run(NamedTuple):
    """Games in a row that were left. They were made later than `after`, and up to `until`."""

    games: int
    is_longer: bool
    after: int
    until: int


@dataclass(frozen=True)
class History:
    player_id: str
    selection: Selection
    stretches: Stretches
    in_play: Container[str]

    @cached_property
    def count(self) -> int:
        """Of the games that fill pages."""
        if self.selection.is_bounded:
            counting = self._games(self.selection.states).with_only_columns(func.count())
            return int(db.session.execute(counting).scalar_one())
        return self.stretches.count(partial(self.selection.holds, states=self.selection.states))

    def entries(self, skip: int, limit: int) -> list[GameFacts | Run]:
        selection, found = self.selection, list[Place | Run]()
        if not selection.is_by_date:
            found += self._by_figure(skip, limit)
        elif selection.sort == "oldest":
            start = self.count - skip - limit
            found += self._by_date(max(start, 0), limit + min(start, 0))[::-1]
        else:
            found += self._by_date(skip, limit)
        ids = [each.id for each in found if isinstance(each, Place)]
        records = newest(GameRecord.id.in_(ids), limit=len(ids))
        facts = {record.id: GameFacts.of(record) for record in records}
        shown = (facts.get(each.id) if isinstance(each, Place) else each for each in found)
        return [each for each in shown if each is not None]

    def _by_figure(self, skip: int, limit: int) -> list[Place]:
        """Wins first. An index for this would make every move dearer, so it reads all games."""
        if not self.count:
            return []
        game = GameRecord
        speed = cast(game.bbbv_cleared, Double) / func.nullif(game.clock_ms, 0)
        # Its place would tell the 3BV of a board that is still secret.
        sealed = is_sealed()
        figure = {
            "time": game.clock_ms,
            "speed": case((sealed, None), else_=-speed),
            "bbbv": case((sealed, None), else_=-game.bbbv),
        }[self.selection.sort]
        order = game.state != State.WON, figure.asc().nulls_last(), game.created_at, game.id
        return _places(self._games(self.selection.states).order_by(*order), limit, skip)

    def _by_date(self, skip: int, limit: int) -> list[Place | Run]:
        """Newest first. The last game of the page before says where this one begins."""
        before = min(skip, 1)
        places = self._filling(skip - before, limit + before) if self.count else []
        until = places.pop(0).created_at if before and places else _END_OF_TIME
        is_unfinished = partial(self.selection.holds, states=UNFINISHED)
        if self.selection.result != ALL or not self.stretches.count(is_unfinished):
            return list(places)
        return list(self._with_unfinished(places, until, is_last=skip + limit >= self.count))

    def _filling(self, skip: int, limit: int) -> list[Place]:
        selection = self.selection
        games = _newest_first(self._games(selection.states))
        if selection.is_bounded:
            return _places(games, limit, skip)
        is_wanted = partial(selection.holds, states=selection.states)
        window = self.stretches.window(is_wanted, skip, limit)
        return _places(games.where(_made(window.after, window.until)), limit, window.skip)

    def _with_unfinished(
        self, finished: Sequence[Place], until: int, *, is_last: bool
    ) -> Iterator[Place | Run]:
        ends: list[Place | None] = [*finished, None] if is_last or not finished else [*finished]
        oldest = ends[-1].created_at if ends[-1] else -1
        unfinished = _newest_first(self._games(UNFINISHED))
        waiting, has_more = list[Place](), True
        for end in ends:
            if has_more and len(waiting) < READ_AT_ONCE // 2:
                waiting = _places(unfinished.where(_made(oldest, until)), READ_AT_ONCE)
                has_more = len(waiting) == READ_AT_ONCE
            until = end.created_at if end else -1
            between = [each for each in waiting if each.created_at > until]
            del waiting[: len(between)]
            yield from self._folded(between, until, is_cut=has_more and not waiting)
            if end:
                yield end

    def _folded(self, places: list[Place], after: int, *, is_cut: bool) -> Iterator[Place | Run]:
        """If `is_cut`, more games may lie between the last of them and `after`."""
        for is_in_play, group in groupby(places, lambda place: place.id in self.in_play):
            run = list(group)
            goes_on = is_cut and run[-1] is places[-1]
            if (is_in_play or len(run) == 1) and not goes_on:
                yield from run
            else:
                start = after if goes_on else run[-1].created_at - 1
                is_longer = goes_on or len(run) > LONGEST_RUN
                yield Run(min(len(run), LONGEST_RUN), is_longer, max(start, 0), run[0].created_at)

    def _games(self, states: tuple[State, ...]) -> Select[str, int]:
        conditions = *counted_games(self.player_id), *self.selection.conditions(states)
        return select(GameRecord.id, GameRecord.created_at).where(*conditions)


def _made(after: int, until: int) -> ColumnElement[bool]:
    return and_(GameRecord.created_at > after, GameRecord.created_at <= until)


def _newest_first(games: Select[str, int]) -> Select[str, int]:
    return games.order_by(GameRecord.created_at.desc(), GameRecord.id)


def _places(games: Select[str, int], limit: int, skip: int = 0) -> list[Place]:
    return list(map(Place._make, db.session.connection().execute(games.limit(limit).offset(skip))))
