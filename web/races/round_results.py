"""What each member achieved in a round, computed from their games and stored once it is over.

No code runs when a round's time is up. So anything that changes a race or its members' games calls
`store_finished_rounds` first. Until then, the results are computed from the games.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import exists, select

from game.layout import Layout
from game.levels import Settings, current_level_name
from game.races import Performance
from game.sources import Unranked
from game.symbols import OPEN
from game.variants import VARIANTS, Mines
from game.view import State
from models import GameRecord, Race, RaceMember, RaceResult, RaceRound, RaceTry, db
from web.database import game_clock
from web.queries.races import list_members


class MemberResult(NamedTuple):
    member_id: str | None
    """This is None once the member has left the race."""
    effort: Performance
    best_game_id: str | None


def get_settings(round_: RaceRound) -> Settings:
    """Return the settings of the round's own board, since its level may have changed since."""
    width, layout = round_.width, round_.layout
    height, mines = len(layout) // width, Mines(layout.count("*"), layout.count("-"))
    level = current_level_name(round_.level, (round_.variant, width, height, mines.total))
    return Settings(level, VARIANTS[round_.variant], width, height, mines, no_guess=True)


def store_finished_rounds(race: Race) -> None:
    """Store the results of each round that is over and has none. The caller locks the race."""
    is_stored = exists().where(
        RaceResult.race_code == race.code, RaceResult.round == RaceRound.number
    )
    unstored = select(RaceRound).where(
        RaceRound.race_code == race.code, RaceRound.ends_at <= game_clock.read(), ~is_stored
    )
    for round_ in db.session.scalars(unstored).all():
        _wait_for_last_moves(round_)
        db.session.add_all(
            RaceResult(
                race_code=race.code,
                round=round_.number,
                number=number,
                member_id=result.member_id,
                game_id=result.best_game_id,
                **asdict(result.effort),
            )
            for number, result in enumerate(_results_from_games(round_, list_members(race)))
        )
    db.session.flush()


def _wait_for_last_moves(round_: RaceRound) -> None:
    """Wait for the locks on the round's games, since a last move may still be being saved."""
    tries = select(RaceTry.game_id).filter_by(race_code=round_.race_code, round=round_.number)
    games = select(GameRecord.id).where(GameRecord.id.in_(tries))
    db.session.execute(games.with_for_update(read=True))


def load_results(round_: RaceRound, members: Sequence[RaceMember]) -> list[MemberResult]:
    """Return the round's stored results, or else those that its games give."""
    stored = select(RaceResult.__table__).filter_by(race_code=round_.race_code, round=round_.number)
    results = []
    for row in db.session.execute(stored.order_by(RaceResult.number)):
        effort = Performance(row.share, row.ms, row.mines_hit, row.is_program, row.has_moved)
        results.append(MemberResult(row.member_id, effort, row.game_id))
    return results or _results_from_games(round_, members)


def _results_from_games(round_: RaceRound, members: Sequence[RaceMember]) -> list[MemberResult]:
    games = (
        select(GameRecord.id, GameRecord.player_id, GameRecord.state, GameRecord.unranked)
        .add_columns(GameRecord.updated_at, GameRecord.cells, GameRecord.bbbv_cleared)
        .add_columns(GameRecord.moves)
        .join(RaceTry)
        .where(RaceTry.race_code == round_.race_code, RaceTry.round == round_.number)
        .order_by(GameRecord.updated_at, RaceTry.number)
    )
    tries = defaultdict[str, list[Any]](list)
    for row in db.session.execute(games):
        tries[row.player_id].append(row)
    layout = Layout(get_settings(round_).grid, round_.layout)
    return [
        MemberResult(member.id, *_measure_effort(tries[member.player_id], layout, round_))
        for member in members
        if member.first_round <= round_.number
    ]


def _measure_effort(
    tries: Sequence[Any], layout: Layout, round_: RaceRound
) -> tuple[Performance, str | None]:
    """Return one member's result over all their tries, and the game id of their best try."""
    mines_hit, most, best = 0, 0, None
    for row in tries:
        if row.state is State.WON:
            ms = max(0, row.updated_at - round_.starts_at)
            return Performance(1, ms, mines_hit, row.unranked is Unranked.PROGRAM), row.id
        if row.state is not State.READY:
            mines_hit += row.state is State.LOST
            cleared = row.bbbv_cleared or _count_cleared_bbbv(layout, row.cells)
            if cleared >= most:
                most, best = cleared, row.id
    has_moved = any(row.moves for row in tries) or not round_.needs_move
    return Performance(most / layout.bbbv, None, mines_hit, has_moved=has_moved), best


# Each poll measures every board, though few have changed. The cache saves a third of its CPU time.
@lru_cache(maxsize=2048)
def _count_cleared_bbbv(layout: Layout, cells: str) -> int:
    shown = cells.encode("ascii")
    return layout.bbbv_cleared(lambda cell: shown[cell] in OPEN) if shown else 0
