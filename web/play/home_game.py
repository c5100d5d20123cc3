from flask import request
from sqlalchemy import select

from game.view import State
from models import GameRecord, RaceMember, RaceTry, db
from web.identity import player_id
from web.play.new_game import build_blank_game
from web.queries import games
from web.queries.games_in_play import LatestGames, has_time_left, is_unstarted_contest

ABANDONED_COOKIE = "abandoned"
"""The page's script lists here, joined by dots, the ids of games that were left for a new board."""


def choose_home_game() -> GameRecord:
    """Return the most recently played game that can be resumed, or else a new covered board."""
    latest = LatestGames.load(player_id())
    records = [
        record
        for record in latest.records
        # A lost race try is shown only if it is the player's newest game.
        if (record is latest.records[0] or not record.state.is_over)
        and latest.is_current(record)
        and _is_resumable(record)
    ]
    if any(record.state is not State.READY for record in records):
        records = [record for record in records if not _is_unstarted_daily(record)]
    if not records:
        return build_blank_game(games.get_last_settings())
    return max(records, key=lambda record: record.updated_at)


def _is_resumable(record: GameRecord) -> bool:
    if record.source.rules.has_deadline:  # In a race, a member who hit a mine can try again.
        return record.is_layout_secret and record.state is not State.WON and _is_member(record)
    if _is_unstarted_daily(record) and not has_time_left(record):
        return False
    return not (record.state.is_over or record.is_pruned or record.id in read_abandoned())


def read_abandoned() -> set[str]:
    return set(request.cookies.get(ABANDONED_COOKIE, "").split("."))


def _is_unstarted_daily(record: GameRecord) -> bool:
    return is_unstarted_contest(record) and not record.source.rules.has_deadline


def _is_member(record: GameRecord) -> bool:
    member = select(RaceMember.id).join(RaceTry, RaceTry.race_code == RaceMember.race_code)
    its = RaceTry.game_id == record.id, RaceMember.player_id == record.player_id
    return db.session.scalar(member.where(*its)) is not None
