"""Loads the player's best time and last few games, which the side panel shows between games."""

from typing import NamedTuple

from sqlalchemy import func, select

from game.levels import Settings
from game.rankings import level_ranking
from models import GameRecord, Standing, db
from web.identity import player_id
from web.queries.game_summary import GameSummary
from web.queries.games import PLAYED_HERE, list_newest
from web.scores.periods import ALL_TIME

MAX_SHOWN = 5
MAX_SEARCHED = 30
"""Only this many of the newest games are searched, so a long history costs no more."""


class RecentResults(NamedTuple):
    settings: Settings
    best_ms: int | None
    recent: list[GameSummary]


def load_recent_results(settings: Settings) -> RecentResults:
    latest = list_newest(GameRecord.player_id == player_id(), PLAYED_HERE, limit=MAX_SEARCHED)
    finished = [each for each in latest if each.state.is_over and not each.is_pruned]
    shown = [GameSummary.from_record(each) for each in finished[:MAX_SHOWN]]
    best = select(func.min(Standing.ms)).filter_by(
        player_id=player_id(), ranking=level_ranking(settings), period=ALL_TIME
    )
    return RecentResults(settings, db.session.scalar(best) if shown else None, shown)
