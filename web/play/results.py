"""What the page says when a game is over."""

from dataclasses import dataclass
from urllib.parse import urlencode

from flask import url_for
from sqlalchemy import select

from game.figures import Figures
from game.sources import Ranking
from game.view import State
from models import GameRecord, Score, db
from web.core.http.game_settings import settings_fields
from web.scores.periods import ALL_TIME
from web.scores.tables import Table
from web.store.games import is_own, is_public
from web.store.players import current_name


@dataclass(frozen=True)
class Placing:
    score: Score
    rank: int
    best: Score
    """The best score of the same player and name, which may be this one."""
    best_rank: int


@dataclass(frozen=True)
class Result:
    record: GameRecord
    figures: Figures
    is_own: bool
    placing: Placing | None

    @property
    def name(self) -> str | None:
        """What the name field starts with."""
        return self.placing.score.name if self.placing else current_name()

    @property
    def is_public(self) -> bool:
        return is_public(self.record)

    @property
    def is_daily(self) -> bool:
        return self.record.source.rules.ranking is Ranking.OF_DAY

    @property
    def table_url(self) -> str:
        if self.is_daily:
            return url_for("daily.show", day=self.record.day)
        return f"{url_for('scores.show')}?{urlencode(settings_fields(self.record.settings))}"


def result_of(record: GameRecord) -> Result | None:
    figures = record.figures
    return Result(record, figures, is_own(record), _placing(record)) if figures else None


def _placing(record: GameRecord) -> Placing | None:
    if record.unranked or record.state is not State.WON:
        return None
    score = db.session.scalar(select(Score).filter_by(game_id=record.id))
    if score is None:
        return None
    table = Table(score.ranking, ALL_TIME)
    rank, best = table.rank(score), table.best_beside(score)
    return Placing(score, rank, best, rank if best is score else table.rank(best))
