"""What a member's game page shows of the race, and the poll that keeps it up to date."""

from dataclasses import dataclass
from functools import cached_property

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import and_, select

from models import GameRecord, Race, RaceRound, RaceTry, db
from web.form_fields import read_bool, read_optional_int
from web.htmx import is_htmx, see_other
from web.identity import player_id
from web.races import queries, standings
from web.races.blueprint import blueprint
from web.races.queries import Phase
from web.races.race_state import RaceState


@dataclass(frozen=True)
class RaceGame:
    """The race and round that a game belongs to. The round is private, as it holds the mines."""

    race: Race
    is_first_try: bool
    _round: RaceRound

    @property
    def round_number(self) -> int:
        return self._round.number

    def ms_at(self, moment: int) -> int:
        """Return how many milliseconds into the round `moment` was."""
        return max(0, moment - self._round.starts_at)

    @cached_property
    def race_state(self) -> RaceState:
        return RaceState(self.race)

    @property
    def is_running(self) -> bool:
        return Phase.at(self._round, self.race_state.moment) is Phase.RUNNING

    @cached_property
    def table(self) -> list[standings.TableLine]:
        """Return the standings of this game's round, which may not be the race's latest."""
        return standings.build_round_table(self.race, self._round, self.race_state.members)

    @property
    def own_line(self) -> standings.TableLine | None:
        return standings.find_own_line(self.table)


@blueprint.app_template_global()
def find_race_game(game_id: str) -> RaceGame | None:
    """Return a game's race to its player. Others get None, so they can't learn the join code."""
    its_round = and_(RaceRound.race_code == RaceTry.race_code, RaceRound.number == RaceTry.round)
    found = (
        select(RaceTry.number, RaceRound)
        .join(RaceRound, its_round)
        .join(GameRecord, GameRecord.id == RaceTry.game_id)
        .where(GameRecord.id == game_id, GameRecord.player_id == player_id())
    )
    if (row := db.session.execute(found).first()) is None:
        return None
    number, round_ = row
    race = queries.find_race(round_.race_code)
    return RaceGame(race, number == 1, round_) if race else None


@blueprint.app_template_global()
def find_race_state(game_id: str) -> RaceState | None:
    """Return a game's race to its host and members. Others get None, to hide the join code."""
    code = db.session.scalar(select(RaceTry.race_code).filter_by(game_id=game_id))
    if code is None or (race := queries.find_race(code)) is None:
        return None
    race_state = RaceState(race)
    return race_state if race_state.is_host or race_state.member else None


@blueprint.get("/<code>/progress")
def progress(code: str) -> ResponseReturnValue:
    """Answer a game page's poll with the standings, and tell the page when to go back to the race.

    `round` is the latest round that the page knows of. `playing` says that its game is in it.
    """
    known = read_optional_int(request.args, "round", range(10**6)) or 0
    is_playing = read_bool(request.args, "playing")
    race_state = RaceState(queries.get_race_or_404(code))
    if not is_htmx():
        return see_other(url_for("races.show", code=code))
    if race_state.version == request.args.get("version"):
        return "", 204
    is_newer, is_member = race_state.race.rounds > known, race_state.member is not None
    if is_playing:
        must_leave = is_newer or race_state.phase is not Phase.RUNNING or not is_member
    else:
        must_leave = is_newer and race_state.phase is not Phase.OVER and is_member
    return render_template(
        "races/_game_progress.html",
        race_state=race_state,
        known=known,
        is_playing=is_playing,
        must_leave=must_leave,
    )
