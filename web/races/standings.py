"""A round's table and the points so far, worked out from the members' games."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from sqlalchemy import bindparam, select

from game.layout import Layout
from game.levels import Settings
from game.races import Effort, placings
from game.sources import Unranked
from game.symbols import OPEN
from game.view import State
from models import GameRecord, Race, RaceMember, RaceRound, RaceTry, db
from web.races.rows import members_of, settings_of

SETTLED_MS = 30_000
"""So long after a round's end, no move made in time is still being saved, and its table is kept."""


class _Try(NamedTuple):
    id: str
    player_id: str
    state: State
    unranked: Unranked | None
    updated_at: int
    cells: str
    bbbv_cleared: int | None


_TRIES = (
    select(*(getattr(GameRecord, name) for name in _Try._fields))
    .join(RaceTry)
    .where(RaceTry.race_code == bindparam("code"), RaceTry.round == bindparam("round"))
    .order_by(GameRecord.updated_at, RaceTry.number)
)


@dataclass(frozen=True)
class Line:
    member: RaceMember
    effort: Effort
    place: int
    points: int
    finished_game: str | None
    """The id of their best try, which has a replay once the round is over."""

    @property
    def percent(self) -> int:
        return self.effort.percent


class _Round(NamedTuple):
    """All that a round's table depends on, but for its games."""

    code: str
    number: int
    settings: Settings
    layout: str
    starts_at: int
    allows_programs: bool
    players: tuple[str, ...]

    @classmethod
    def of(cls, race: Race, round_: RaceRound, members: Sequence[RaceMember]) -> "_Round":
        board = settings_of(round_), round_.layout
        players = tuple(member.player_id for member in members)
        return cls(
            race.code, round_.number, *board, round_.starts_at, race.allows_programs, players
        )


_Result: TypeAlias = tuple[Effort, int, int, str | None]
"""A line without its member."""


def round_table(
    race: Race, round_: RaceRound, members: Sequence[RaceMember] | None = None
) -> list[Line]:
    """Best first."""
    return _table(race, round_, members_of(race) if members is None else members, _results)


def finished_tables(
    race: Race, moment: int, members: Sequence[RaceMember] | None = None
) -> list[tuple[RaceRound, list[Line]]]:
    members = members_of(race) if members is None else members
    ended = select(RaceRound).filter_by(race_code=race.code).where(RaceRound.ends_at <= moment)
    tables = []
    for round_ in db.session.scalars(ended.order_by(RaceRound.number)).all():
        results = _settled_results if round_.ends_at + SETTLED_MS <= moment else _results
        tables.append((round_, _table(race, round_, members, results)))
    return tables


def total_points(tables: Sequence[tuple[RaceRound, list[Line]]]) -> Counter[str]:
    """By member id."""
    totals = Counter[str]()
    for _, lines in tables:
        totals.update({line.member.id: line.points for line in lines})
    return totals


def _table(
    race: Race,
    round_: RaceRound,
    members: Sequence[RaceMember],
    results_of: Callable[[_Round], list[_Result]],
) -> list[Line]:
    playing = [member for member in members if member.first_round <= round_.number]
    results = results_of(_Round.of(race, round_, playing))
    lines = (Line(member, *result) for member, result in zip(playing, results, strict=True))
    return sorted(lines, key=lambda line: line.place)


def _results(round_: _Round) -> list[_Result]:
    tries = defaultdict[str, list[_Try]](list)
    its = {"code": round_.code, "round": round_.number}
    for row in map(_Try._make, db.session.connection().execute(_TRIES, its).all()):
        tries[row.player_id].append(row)
    layout = _layout(round_.settings, round_.layout)
    done = [_effort(tries[player], layout, round_) for player in round_.players]
    places = placings([effort for effort, _ in done], allows_programs=round_.allows_programs)
    return [
        (effort, each.place, each.points, best)
        for (effort, best), each in zip(done, places, strict=True)
    ]


_settled_results = lru_cache(maxsize=1024)(_results)


def _effort(tries: Sequence[_Try], layout: Layout, round_: _Round) -> tuple[Effort, str | None]:
    """With the id of the best try."""
    mines_hit, most, best = 0, 0, None
    for row in tries:
        if row.state is State.WON:
            ms = max(0, row.updated_at - round_.starts_at)
            return Effort(1, ms, mines_hit, row.unranked is Unranked.PROGRAM), row.id
        if row.state is not State.READY:
            mines_hit += row.state is State.LOST
            cleared = row.bbbv_cleared or _cleared(round_.layout, round_.settings, row.cells)
            if cleared >= most:
                most, best = cleared, row.id
    return Effort(most / layout.bbbv, None, mines_hit), best


@lru_cache(maxsize=64)
def _layout(settings: Settings, text: str) -> Layout:
    return Layout(settings.grid, text)


@lru_cache(maxsize=2048)
def _cleared(layout: str, settings: Settings, cells: str) -> int:
    """Every member's poll asks this of every game, and few have changed since the last."""
    shown = cells.encode("ascii")
    return _layout(settings, layout).bbbv_cleared(lambda cell: shown[cell] in OPEN) if shown else 0
