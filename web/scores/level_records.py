from dataclasses import dataclass

from game.levels import LEVELS, Level
from game.rankings import level_ranking
from models import Score
from web.scores.leaderboard import Leaderboard, Row
from web.scores.periods import ALL_TIME


@dataclass(frozen=True)
class LevelRecord:
    level: Level
    first: Row | None
    own_best: Score | None


def load_level_records(player_id: str) -> list[LevelRecord]:
    """Return each level's record. The player's rank is left out, because it is slow to count."""
    found = []
    for level in LEVELS.values():
        table = Leaderboard(level_ranking(level.settings()), ALL_TIME)
        first = next(iter(table.top(player_id, 1)), None)
        own_best = next((row.score for row in table.own(player_id)), None)
        found.append(LevelRecord(level, first, own_best))
    return found
