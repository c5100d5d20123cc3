from functools import cached_property

from sqlalchemy import func, select

from game.races import MAX_MEMBERS
from models import GameRecord, Race, RaceMember, RaceTry, db
from web.database import game_clock
from web.identity import player_id
from web.queries.races import list_members
from web.races import queries, standings
from web.races.queries import Phase


class RaceState:
    """The data that the race templates show. The round is private, because it holds the mines.

    `version` changes whenever the page would. A poll sends it back, and gets a 204 if it is equal.
    """

    def __init__(self, race: Race) -> None:
        self.race = race
        self._round = queries.find_last_round(race)
        self.moment = game_clock.read()
        # The version is read before the table, so that it is never newer than what is shown.
        tries = select(RaceTry.game_id).filter_by(race_code=race.code, round=race.rounds)
        moves = select(func.sum(GameRecord.moves)).where(GameRecord.id.in_(tries))
        self.version = f"{self.phase}-{race.revision}-{db.session.scalar(moves) or 0}"

    @property
    def phase(self) -> Phase:
        return Phase.at(self._round, self.moment)

    @property
    def rounds_begun(self) -> int:
        return self.race.rounds - (self.phase is Phase.COUNTDOWN)

    @property
    def settings(self) -> tuple[str, str, int]:
        """Return the level, variant and minutes of the latest round, or else those planned."""
        shown = self._round or self.race
        return shown.level, shown.variant, shown.minutes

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
        return list_members(self.race)

    @cached_property
    def member(self) -> RaceMember | None:
        visitor = player_id()
        return next((each for each in self.members if each.player_id == visitor), None)

    @property
    def is_full(self) -> bool:
        return len(self.members) >= MAX_MEMBERS

    @property
    def may_join(self) -> bool:
        is_open = self.is_host or not (self.race.is_closed or self.race.has_ended)
        return is_open and self.member is None and not self.is_full

    def find_member_name(self, player: str) -> str | None:
        return next((each.name for each in self.members if each.player_id == player), None)

    @cached_property
    def table(self) -> list[standings.TableLine]:
        round_ = self._round
        return standings.build_round_table(self.race, round_, self.members) if round_ else []

    @property
    def own_line(self) -> standings.TableLine | None:
        """Return the visitor's line in the standings, or None if they don't play in this round."""
        return standings.find_own_line(self.table)

    @cached_property
    def totals(self) -> list[tuple[RaceMember, int]]:
        """Return each member with their points from all finished rounds, highest first."""
        tables = standings.build_finished_tables(self.race, self.moment)
        points = standings.sum_points(tables)
        return sorted(((each, points[each.id]) for each in self.members), key=lambda pair: -pair[1])
