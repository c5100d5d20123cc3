"""Lists one player's best wins under one name. Others see only what the leaderboards show."""

from math import inf
from typing import NamedTuple

from sqlalchemy import select

from game.levels import Settings
from game.rankings import SETTINGS_BY_RANKING
from models import Score, Standing, db
from web.clock import now
from web.scores.leaderboard import TOP, Leaderboard, Row
from web.scores.measures import MEASURES
from web.scores.periods import period_keys
from web.scores.save_scores import has_name


class Best(NamedTuple):
    row: Row
    period: str
    """This is the longest period, such as `all` or `week`, whose table shows the row."""
    entries: int | None
    """This is the length of the whole table. It is counted only for the player's own page."""


def load_bests(player_id: str, name: str | None, *, is_own: bool) -> dict[Settings, list[Best]]:
    periods = period_keys(now())
    rows = select(Standing, Score).join(Score, Standing.score_id == Score.id)
    rows = rows.where(Standing.player_id == player_id, Standing.period.in_(periods.values()))
    found = {
        (standing.ranking, standing.measure, standing.period): (standing.sort_key, score)
        for standing, score in db.session.execute(rows)
        if has_name(standing, name)
    }
    bests: dict[Settings, list[Best]] = {}
    for ranking, settings in SETTINGS_BY_RANKING.items():
        for measure in MEASURES.values():
            for period, key in periods.items():
                if (ranking, measure.name, key) not in found:
                    continue
                sort_key, score = found[ranking, measure.name, key]
                table = Leaderboard(ranking, key, measure)
                if is_own or table.rank(sort_key, score.id, within=TOP) <= TOP:
                    rank = table.rank(sort_key, score.id)
                    entries = table.rank(inf, 0) - 1 if is_own else None
                    row = Row(score, measure, sort_key, is_own, rank)
                    bests.setdefault(settings, []).append(Best(row, period, entries))
                    break
    return bests
