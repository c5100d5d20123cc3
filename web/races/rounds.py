"""Creating a race, and starting, playing and ending its rounds. The caller locks the race."""

import secrets
from dataclasses import dataclass
from random import SystemRandom

from sqlalchemy import select, update

from game import races
from game.errors import NotAllowed
from game.grid import Cell
from game.layout import Layout
from game.levels import LEVELS, Settings
from game.messages import msg
from game.rules import Game
from game.sources import Source
from game.view import State
from models import GameRecord, Race, RaceRound, RaceTry, db
from web.clock import now
from web.database import game_clock
from web.database.transactions import insert_if_new
from web.form_fields import Fields, read_optional_int
from web.identity import player_id
from web.level_fields import read_preset
from web.play.dealer import deal_layout
from web.queries.games import insert_game
from web.queries.players import ensure_player
from web.queries.races import list_members
from web.races.queries import Phase, find_last_round, find_own_membership
from web.races.round_results import get_settings, store_finished_rounds
from web.races.standings import build_round_table


@dataclass(frozen=True)
class RoundPlan:
    settings: Settings
    minutes: int

    @classmethod
    def from_form(cls, fields: Fields, race: Race | None = None) -> "RoundPlan":
        """Read the plan from a form. A field that is left out keeps the race's current value."""
        kept = {"level": race.level, "variant": race.variant} if race else {}
        if race and race.level not in LEVELS:
            del kept["level"]
        given = {
            name: fields[name] for name in ("level", "variant") if fields.get(name, "").strip()
        }
        minutes = read_optional_int(fields, "minutes", races.MINUTES)
        settings = read_preset({**kept, **given, "no_guess": "on"})
        return cls(settings, minutes or (race.minutes if race else races.DEFAULT_MINUTES))

    def deal(self) -> tuple[Layout, Cell]:
        start = secrets.randbelow(self.settings.grid.size)
        return deal_layout(self.settings, start), start


def create_race(plan: RoundPlan) -> str:
    ensure_player(player_id())
    values = {
        "host_id": player_id(),
        "level": plan.settings.level,
        "variant": plan.settings.variant.name,
        "minutes": plan.minutes,
        "rounds": 0,
        "revision": 0,
        "is_closed": False,
        "allows_programs": False,
        "active_at": now(),
    }
    while not insert_if_new(Race, code=(code := races.generate_code(SystemRandom())), **values):
        pass
    return code


def start_round(race: Race, plan: RoundPlan, layout: Layout, start: Cell) -> None:
    """Start the next round's countdown. Pressing Start again during a countdown does nothing."""
    moment = game_clock.read()
    phase = Phase.at(find_last_round(race), moment)
    if phase is Phase.COUNTDOWN:
        return
    if phase is Phase.RUNNING:
        raise NotAllowed(msg("A round is under way. End it before you start the next."))
    if not list_members(race):
        raise NotAllowed(msg("No one has joined yet."))
    if race.rounds >= races.MAX_ROUNDS:
        raise NotAllowed(
            msg("A race has at most %(most)s rounds. Host a new one.", most=races.MAX_ROUNDS)
        )
    race.level, race.variant = plan.settings.level, plan.settings.variant.name
    race.minutes, race.rounds = plan.minutes, race.rounds + 1
    starts_at = moment + races.COUNTDOWN_MS
    race.active_at = starts_at + plan.minutes * 60_000
    db.session.add(
        RaceRound(
            race_code=race.code,
            number=race.rounds,
            level=race.level,
            variant=race.variant,
            minutes=race.minutes,
            width=layout.grid.width,
            layout=layout.text,
            start=start,
            starts_at=starts_at,
            ends_at=race.active_at,
            needs_move=True,
        )
    )


def finish_round(race: Race) -> None:
    """End the running round now, or cancel one that is counting down. A past round is unchanged."""
    round_, moment = find_last_round(race), game_clock.read()
    if round_ is None:
        raise NotAllowed(msg("No round is under way."))
    phase = Phase.at(round_, moment)
    if phase is Phase.COUNTDOWN:
        db.session.delete(round_)
        race.rounds, race.active_at = race.rounds - 1, moment
        for member in list_members(race):
            member.first_round = min(member.first_round, round_.number)
    elif phase is Phase.RUNNING:
        round_.ends_at = race.active_at = moment
        tries = select(RaceTry.game_id).filter_by(race_code=race.code, round=round_.number)
        games = update(GameRecord).where(GameRecord.id.in_(tries))
        db.session.execute(games.values(secret_until=moment))
        store_finished_rounds(race)


def finish_if_all_cleared(race: Race) -> None:
    round_ = find_last_round(race)
    if round_ is None or Phase.at(round_, game_clock.read()) is not Phase.RUNNING:
        return
    table = build_round_table(race, round_, list_members(race))
    if all(line.effort.ms is not None for line in table):
        finish_round(race)


def get_or_create_try(race: Race) -> str:
    """Return the game id of the visitor's current try. Start a new try if they have only lost."""
    # The member's lock keeps two of their requests from each starting a try.
    member, round_ = find_own_membership(race, lock=True), find_last_round(race)
    if member is None:
        raise NotAllowed(msg("Join the race first."))
    if round_ is None or Phase.at(round_, game_clock.read()) is not Phase.RUNNING:
        raise NotAllowed(msg("No round is under way."))
    if member.first_round > round_.number:
        raise NotAllowed(msg("This round began before you joined. You play from the next one."))
    tries = (
        select(RaceTry.game_id, RaceTry.number, GameRecord.state)
        .filter_by(race_code=race.code, round=round_.number)
        .join(GameRecord)
        .where(GameRecord.player_id == member.player_id)
    )
    # A win comes first and losses last, because a merged member has the tries of two players.
    first = GameRecord.state != State.WON, GameRecord.state == State.LOST, RaceTry.number.desc()
    latest = db.session.execute(tries.order_by(*first).limit(1)).first()
    if latest and latest.state is not State.LOST:
        return str(latest.game_id)
    settings = get_settings(round_)
    game = Game.from_layout(Layout(settings.grid, round_.layout), round_.start)
    new_try = GameRecord.new(settings, game, now(), Source.RACE)
    new_try.secret_until = round_.ends_at
    new_try.id, new_try.player_id = secrets.token_hex(12), member.player_id
    insert_game(new_try)
    number = latest.number + 1 if latest else 1
    db.session.add(
        RaceTry(game_id=new_try.id, race_code=race.code, round=round_.number, number=number)
    )
    return new_try.id
