"""A race as one visitor sees it at one moment, and a cheap way to tell that nothing has changed."""

from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

from sqlalchemy import Select, and_, func, select

from game.levels import Settings
from game.races import tidy_code
from models import GameRecord, Race, RaceMember, RaceRound, RaceTry, db
from web.core.clock import now
from web.core.db import shared_clock
from web.core.http.identity import player_id
from web.races import rows, standings
from web.races.results import settings_of
from web.races.rows import Phase

SHARED_MS = 400
_IS_LAST = and_(RaceRound.race_code == Race.code, RaceRound.number == Race.rounds)


def version_of(code: str) -> str:
    """One query. It changes whenever anything that a page shows of the race may have."""
    found = db.session.execute(_versions(), rows.naming(code)).first()
    *counts, starts_at, ends_at = rows.found_by_code(code, found)
    phase = Phase.at(shared_clock.read(), starts_at, ends_at)
    return "-".join([phase, *(str(count or 0) for count in counts)])


def recent_version(code: str) -> str:
    """While a round runs, it is up to `SHARED_MS` old, and mostly takes no query."""
    version = _shared_version(tidy_code(code), now() // SHARED_MS)
    is_running = version.startswith(Phase.RUNNING)
    return rows.found_by_code(code, version) if is_running else version_of(code)


@lru_cache(maxsize=64)
def _shared_version(code: str, _tick: int) -> str:
    return version_of(code)


@cache
def _versions() -> Select[int, int, int, int, int]:
    in_round = RaceTry.race_code == Race.code, RaceTry.round == Race.rounds
    moves = select(func.sum(GameRecord.moves)).join(RaceTry).where(*in_round).scalar_subquery()
    is_member = RaceMember.race_code == Race.code
    members = select(func.count(RaceMember.id)).where(is_member).scalar_subquery()
    found = select(Race.revision, members, moves, RaceRound.starts_at, RaceRound.ends_at)
    return found.select_from(Race).outerjoin(RaceRound, _IS_LAST).where(rows.IS_NAMED)


@cache
def _scenes() -> Select[Race, RaceRound]:
    found = select(Race, RaceRound).outerjoin(RaceRound, _IS_LAST)
    return found.where(rows.IS_NAMED).execution_options(populate_existing=True)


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
        found = db.session.execute(_scenes(), rows.naming(code)).first()
        race, round_ = rows.found_by_code(code, found)
        return cls(race, version, shared_clock.read(), round_)

    @classmethod
    def recent(cls, code: str, version: str | None = None) -> "Scene":
        """While a round runs, a worker reads its table once for all who ask within `SHARED_MS`.

        Only moves can be missing from it, and it carries the version that it was read at.
        """
        version = version or version_of(code)
        if not version.startswith(Phase.RUNNING):
            return cls.of(code, version)
        without_moves = version.rpartition("-")[0]
        shared, read_at = _shared(tidy_code(code), without_moves, now() // SHARED_MS)
        scene = replace(shared, moment=shared.moment + max(0, now() - read_at))
        vars(scene).update(members=shared.members, table=shared.table)
        return scene

    @property
    def phase(self) -> Phase:
        return Phase.of(self._round, self.moment)

    @property
    def settings(self) -> Settings:
        return settings_of(self.race)

    @property
    def rounds_begun(self) -> int:
        return self.race.rounds - (self.phase is Phase.COUNTDOWN)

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
        visitor = player_id()
        return next((each for each in self.members if each.player_id == visitor), None)

    def name_of(self, player: str) -> str | None:
        return next((each.name for each in self.members if each.player_id == player), None)

    @cached_property
    def table(self) -> list[standings.Line]:
        """Of the current or last round."""
        return standings.round_table(self.race, self._round, self.members) if self._round else []

    @property
    def own_line(self) -> standings.Line | None:
        """None for whoever doesn't play in this round."""
        own = (line for line in self.table if line.member and line.member is self.member)
        return next(own, None)

    @cached_property
    def totals(self) -> list[tuple[RaceMember, int]]:
        """The points from all finished rounds, most first."""
        tables = standings.finished_tables(self.race, self.moment, self.members)
        points = standings.total_points(tables)
        return sorted(((each, points[each.id]) for each in self.members), key=lambda pair: -pair[1])


@lru_cache(maxsize=64)
def _shared(code: str, _version: str, _tick: int) -> tuple[Scene, int]:
    scene, read_at = Scene.of(code), now()
    if scene.table:
        db.session.expunge_all()  # Other requests read these rows, so no rollback may expire them.
    return scene, read_at
