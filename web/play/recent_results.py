"""What the side panel shows while it has nothing to say about the board."""

from typing import NamedTuple

from sqlalchemy import func, select

from game.levels import Settings
from models import GameRecord, Standing, db
from web.identity import player_id
from web.queries.game_summary import GameFacts
from web.queries.games import PLAYED_HERE, newest
from web.scores.periods import ALL_TIME
from web.scores.save_scores import ranking_of

RECENT = 5
LOOKED_AT = 30
"""So many games are searched for finished ones, however long the history is."""


class TrackRecord(NamedTuple):
    settings: Settings
    best_ms: int | None
    recent: list[GameFacts]


def track_record(settings: Settings) -> TrackRecord:
    latest = newest(GameRecord.player_id == player_id(), PLAYED_HERE, limit=LOOKED_AT)
    finished = [GameFacts.of(each) for each in latest if each.state.is_over and not each.is_pruned]
    best = select(func.min(Standing.ms)).filter_by(
        player_id=player_id(), ranking=ranking_of(settings), period=ALL_TIME
    )
    return TrackRecord(settings, db.session.scalar(best) if finished else None, finished[:RECENT])
