"""Reading a high-score table."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Select, func, select

from game.figures import bbbv_per_second
from models import Score, Standing, db
from web.store.names import ANONYMOUS, name_key
from web.store.players import is_present

TOP = 100
MAX_OWN_ROWS_BELOW = 10


@dataclass(frozen=True)
class Row:
    rank: int
    score: Score
    is_own: bool

    @property
    def name(self) -> str:
        return self.score.name or ANONYMOUS

    @property
    def speed(self) -> float | None:
        return bbbv_per_second(self.score.bbbv, self.score.ms)


@dataclass(frozen=True)
class Table:
    ranking: str
    period: str

    def rows(self, player_id: str) -> list[Row]:
        """The top of the table, and below it the player's own rows that didn't make it."""
        top = self.top()
        rows = [Row(rank, score, score.player_id == player_id) for rank, score in enumerate(top, 1)]
        if len(top) == TOP:
            own = db.session.scalars(self._scores().where(Standing.player_id == player_id))
            below = sorted(set(own) - set(top), key=lambda score: (score.ms, score.id))
            rows += [Row(self.rank(score), score, True) for score in below[:MAX_OWN_ROWS_BELOW]]
        return rows

    def top(self) -> list[Score]:
        in_order = self._scores().order_by(Standing.ms, Standing.score_id)
        return list(db.session.scalars(in_order.limit(TOP)))

    def rank(self, score: Score) -> int:
        """Two plain ranges of the index, which SQLite counts faster than one range of pairs."""
        count = select(func.count()).where(*self._here)
        quicker = count.where(Standing.ms < score.ms)
        earlier = count.where(Standing.ms == score.ms, Standing.score_id < score.id)
        ahead = select(quicker.scalar_subquery() + earlier.scalar_subquery())
        return int(db.session.execute(ahead).scalar_one()) + 1

    def best_beside(self, score: Score) -> Score:
        """The score that stands in the table for this one's player and name."""
        same = Standing.player_id == score.player_id, Standing.name_key == name_key(score.name)
        return db.session.scalar(self._scores().where(*same)) or score

    def _scores(self) -> Select[Score]:
        standing = select(Score).join(Standing, Standing.score_id == Score.id)
        return standing.where(*self._here, is_present(Standing.player_id))

    @property
    def _here(self) -> tuple[ColumnElement[bool], ...]:
        return Standing.ranking == self.ranking, Standing.period == self.period
