"""What the side panel shows while it has nothing to say about the board."""

from typing import NamedTuple

from sqlalchemy import func, select

from game.levels import Settings
from models import GameRecord, Standing, db
from web.identity import player_id
from web.queries.game_summary import GameSummary
from web.queries.games import PLAYED_HERE, list_newest
from web.scores.periods import ALL_TIME
from web.scores.save_scores import level_ranking

MAX_SHOWN = 5
MAX_SEARCHED = 30
"""So many games are searched for finished ones, however long the history is."""


class RecentResults(NamedTuple):
    settings: Settings
    best_ms: int | None
    recent: list[GameSummary]


def load_recent_results(settings: Settings) -> RecentResults:
    latest = list_newest(GameRecord.player_id == player_id(), PLAYED_HERE, limit=MAX_SEARCHED)
    finished = [
        GameSummary.from_record(each)
        for each in latest
        if each.state.is_over and not each.is_pruned
    ]
    best = select(func.min(Standing.ms)).filter_by(
        player_id=player_id(), ranking=level_ranking(settings), period=ALL_TIME
    )
    return RecentResults(
        settings, db.session.scalar(best) if finished else None, finished[:MAX_SHOWN]
    )
