"""Which game the home page shows."""

from flask import request
from sqlalchemy import select

from game.view import State
from models import GameRecord, RaceMember, RaceTry, db
from web.play.starting import undealt
from web.store import games

ABANDONED_COOKIE = "abandoned"
"""The ids of games that were left for a new board, joined by dots. The page's script sets it."""


def home_game() -> GameRecord:
    """The latest game if the player is still at it, else a covered board."""
    record = games.latest_game(games.PLAYED_HERE)
    return record if record and _is_still_at(record) else undealt(games.last_settings())


def _is_still_at(record: GameRecord) -> bool:
    if record.source.rules.is_timed:  # A mine puts no one out of a round.
        return record.is_sealed and record.state is not State.WON and _is_of_a_member(record)
    abandoned = request.cookies.get(ABANDONED_COOKIE, "").split(".")
    return not (record.state.is_over or record.is_pruned or record.id in abandoned)


def _is_of_a_member(record: GameRecord) -> bool:
    member = select(RaceMember.id).join(RaceTry, RaceTry.race_code == RaceMember.race_code)
    its = RaceTry.game_id == record.id, RaceMember.player_id == record.player_id
    return db.session.scalar(member.where(*its)) is not None
