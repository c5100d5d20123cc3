"""A race as one visitor sees it at one moment, and a cheap way to tell that nothing has changed."""

from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import and_, func, select

from game.levels import Settings
from models import GameRecord, Race, RaceMember, RaceRound, RaceTry, db
from web.core.db import shared_clock
from web.core.http.identity import player_id
from web.races import rows, standings
from web.races.rows import Phase


def version_of(code: str) -> str:
    """One query. It changes whenever anything that a page shows of the race may have."""
    in_round = RaceTry.race_code == Race.code, RaceTry.round == Race.rounds
    moves = select(func.sum(GameRecord.moves)).join(RaceTry).where(*in_round).scalar_subquery()
    members = select(func.count()).where(RaceMember.race_code == Race.code).scalar_subquery()
    is_last = and_(RaceRound.race_code == Race.code, RaceRound.number == Race.rounds)
    clock = shared_clock.column(db.engine.dialect)
    found = select(Race.revision, members, moves, clock, RaceRound.starts_at, RaceRound.ends_at)
    found = found.select_from(Race).outerjoin(RaceRound, is_last).where(*rows.is_race(code))
    *counts, moment, starts_at, ends_at = db.session.execute(found).first() or rows.no_such_race()
    phase = Phase.at(shared_clock.reading(moment), starts_at, ends_at)
    return "-".join([phase, *(str(count or 0) for count in counts)])


@dataclass(frozen=True)
class Scene:
    """What templates get. It gives them no layout."""

    race: Race
    version: str
    moment: int
    _round: RaceRound | None

    @classmethod
    def of(cls, code: str, version: str | None = None) -> "Scene":
        # The version is read first, so that it is never newer than what is shown under it.
        version = version or version_of(code)
        race = rows.find_race(code)
        return cls(race, version, rows.clock(), rows.last_round(race))

    @property
    def phase(self) -> Phase:
        return Phase.of(self._round, self.moment)

    @property
    def settings(self) -> Settings:
        return rows.settings_of(self.race)

    @property
    def ms_to_start(self) -> int:
        return max(0, self._round.starts_at - self.moment) if self._round else 0

    @property
    def ms_left(self) -> int:
        return max(0, self._round.ends_at - self.moment) if self._round else 0

    @property
    def is_host(self) -> bool:
        return self.race.host_id == player_id()

    @cached_property
    def members(self) -> list[RaceMember]:
        return rows.members_of(self.race)

    @cached_property
    def member(self) -> RaceMember | None:
        """The visitor, if they have joined."""
        return rows.own_membership(self.race)

    @cached_property
    def table(self) -> list[standings.Line]:
        """Of the current or last round."""
        return standings.round_table(self.race, self._round) if self._round else []

    @property
    def own_line(self) -> standings.Line | None:
        """None for whoever doesn't play in this round."""
        return next((line for line in self.table if line.member.player_id == player_id()), None)

    @cached_property
    def totals(self) -> list[tuple[RaceMember, int]]:
        """The points from all finished rounds, most first."""
        points = standings.total_points(standings.finished_tables(self.race, self.moment))
        return sorted(((each, points[each.id]) for each in self.members), key=lambda pair: -pair[1])
