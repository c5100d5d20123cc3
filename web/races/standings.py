from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from game.races import Performance, rank_round
from models import Race, RaceMember, RaceRound, db
from web.i18n import _
from web.identity import player_id
from web.queries.races import list_members
from web.races.round_results import load_results


@dataclass(frozen=True)
class TableLine:
    member: RaceMember | None
    """This is None if the member has left. Their line stays, so the others keep their points."""
    effort: Performance
    place: int
    points: int
    best_game_id: str | None

    @property
    def name(self) -> str:
        return self.member.name if self.member else _("Former member")

    @property
    def percent(self) -> int:
        return self.effort.percent


def build_finished_tables(race: Race, moment: int) -> list[tuple[RaceRound, list[TableLine]]]:
    members = list_members(race)
    ended = select(RaceRound).filter_by(race_code=race.code).where(RaceRound.ends_at <= moment)
    rounds = db.session.scalars(ended.order_by(RaceRound.number)).all()
    return [(round_, build_round_table(race, round_, members)) for round_ in rounds]


def find_own_line(table: list[TableLine]) -> TableLine | None:
    own = player_id()
    return next((line for line in table if line.member and line.member.player_id == own), None)


def sum_points(tables: Sequence[tuple[RaceRound, list[TableLine]]]) -> Counter[str]:
    """Return the points of each member who is still in the race, by their id."""
    totals = Counter[str]()
    for _round, lines in tables:
        totals.update({line.member.id: line.points for line in lines if line.member})
    return totals


def build_round_table(
    race: Race, round_: RaceRound, members: Sequence[RaceMember]
) -> list[TableLine]:
    results = load_results(round_, members)
    by_id: dict[str | None, RaceMember] = {member.id: member for member in members}
    places = rank_round([result.effort for result in results], allows_programs=race.allows_programs)
    lines = []
    for result, placing in zip(results, places, strict=True):
        member = by_id.get(result.member_id)
        game_id = result.best_game_id if member else None  # A replay could name a former member.
        lines.append(TableLine(member, result.effort, placing.place, placing.points, game_id))
    return sorted(lines, key=lambda line: line.place)
