"""A round's table and the points so far, worked out from the members' games."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sqlalchemy import select

from game.layout import Layout
from game.levels import Settings
from game.races import Effort, placings
from game.sources import Unranked
from game.symbols import OPEN
from game.view import State
from models import GameRecord, Race, RaceMember, RaceRound, RaceTry, db
from web.races.rows import members_of, settings_of


@dataclass(frozen=True)
class Line:
    member: RaceMember
    effort: Effort
    place: int
    points: int
    finished_game: str | None
    """The id of their best try that has a replay."""

    @property
    def percent(self) -> int:
        return int(100 * self.effort.share)


def round_table(race: Race, round_: RaceRound) -> list[Line]:
    """Best first."""
    members = [member for member in members_of(race) if member.first_round <= round_.number]
    game = GameRecord
    columns = game.id, game.player_id, game.state, game.unranked, game.updated_at
    found = select(*columns, game.cells, game.bbbv_cleared).join(RaceTry)
    found = found.filter_by(race_code=race.code, round=round_.number).order_by(RaceTry.number)
    tries = defaultdict[str, list[Any]](list)
    for row in db.session.connection().execute(found):
        tries[row.player_id].append(row)
    layout = _layout(settings_of(round_), round_.layout)
    efforts = [_effort(tries[member.player_id], layout, round_) for member in members]
    places = placings(efforts, allows_programs=race.allows_programs)
    lines = (
        Line(member, effort, each.place, each.points, _best_finished(tries[member.player_id]))
        for member, effort, each in zip(members, efforts, places, strict=True)
    )
    return sorted(lines, key=lambda line: line.place)


def finished_tables(race: Race, moment: int) -> list[tuple[RaceRound, list[Line]]]:
    ended = select(RaceRound).filter_by(race_code=race.code).where(RaceRound.ends_at <= moment)
    rounds = db.session.scalars(ended.order_by(RaceRound.number))
    return [(round_, round_table(race, round_)) for round_ in rounds.all()]


def total_points(tables: Sequence[tuple[RaceRound, list[Line]]]) -> Counter[str]:
    """By member id."""
    totals = Counter[str]()
    for _, lines in tables:
        totals.update({line.member.id: line.points for line in lines})
    return totals


def _effort(tries: Sequence[Any], layout: Layout, round_: RaceRound) -> Effort:
    mines_hit = sum(row.state is State.LOST for row in tries)
    if won := next((row for row in tries if row.state is State.WON), None):
        ms = max(0, won.updated_at - round_.starts_at)
        return Effort(1, ms, mines_hit, won.unranked is Unranked.PROGRAM)
    cleared = (
        row.bbbv_cleared or _cleared(layout.text, settings_of(round_), row.cells) for row in tries
    )
    return Effort(max(cleared, default=0) / layout.bbbv, None, mines_hit)


def _best_finished(tries: Sequence[Any]) -> str | None:
    over = (row for row in tries if row.state.is_over and row.cells)
    best = max(over, key=lambda row: (row.state is State.WON, row.bbbv_cleared), default=None)
    return best and best.id


@lru_cache(maxsize=64)
def _layout(settings: Settings, text: str) -> Layout:
    return Layout(settings.grid, text)


@lru_cache(maxsize=2048)
def _cleared(layout: str, settings: Settings, cells: str) -> int:
    """Every member's poll asks this of every game, and few have changed since the last."""
    shown = cells.encode("ascii")
    return _layout(settings, layout).bbbv_cleared(lambda cell: shown[cell] in OPEN) if shown else 0
