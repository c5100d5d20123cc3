"""Reading a high-score table."""

from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, Select, func, select, tuple_

from game.metrics import bbbv_per_second
from models import Score, Standing, db
from web.queries.player_names import ANONYMOUS, name_key
from web.scores.save_scores import programs_ranking

TOP = 100
TOP_PROGRAMS = 10
MAX_OWN_ROWS_BELOW = 10


@dataclass(frozen=True)
class Row:
    rank: int | None
    """A program's win has none."""
    score: Score
    is_own: bool
    is_linked: bool = False
    """The one own row that `#you` leads to."""

    @property
    def name(self) -> str:
        return self.score.name or ANONYMOUS

    @property
    def speed(self) -> float | None:
        return bbbv_per_second(self.score.bbbv, self.score.ms)


@dataclass(frozen=True)
class Leaderboard:
    ranking: str
    period: str

    def rows(self, player_id: str, name: str | None = None) -> list[Row]:
        """The top of the table, and below it the player's own rows that didn't make it.

        Of the player's rows, the one under `name` is linked, or else their best.
        """

        def has_other_name(score: Score) -> bool:
            return name_key(score.name) != name_key(name)

        top = self.top()
        rows = [Row(rank, score, score.player_id == player_id) for rank, score in enumerate(top, 1)]
        if len(top) == TOP:
            below = [score for score in self.own(player_id) if score not in top]
            shown = sorted(below, key=has_other_name)[:MAX_OWN_ROWS_BELOW]
            rows += [Row(self.rank(score), score, True) for score in below if score in shown]
        own = (row for row in rows if row.is_own)
        linked = min(own, key=lambda row: has_other_name(row.score), default=None)
        return [replace(row, is_linked=True) if row is linked else row for row in rows]

    def programs(self, player_id: str) -> list[Row]:
        """The best wins that were too fast for a person, and then the player's own."""
        table = Leaderboard(programs_ranking(self.ranking), self.period)
        top = table.top(TOP_PROGRAMS)
        own = table.own(player_id) if len(top) == TOP_PROGRAMS else []
        below = [score for score in own if score not in top][:MAX_OWN_ROWS_BELOW]
        return [Row(None, score, score.player_id == player_id) for score in top + below]

    def top(self, limit: int | None = None) -> list[Score]:
        in_order = self._scores().order_by(Standing.ms, Standing.score_id)
        return list(db.session.scalars(in_order.limit(limit or TOP)))

    def own(self, player_id: str) -> list[Score]:
        """Best first. Sorted here, or the database might walk the whole table in its order."""
        own = db.session.scalars(self._scores().where(Standing.player_id == player_id))
        return sorted(own, key=lambda score: (score.ms, score.id))

    def rank(self, score: Score) -> int:
        is_ahead = tuple_(Standing.ms, Standing.score_id) < (score.ms, score.id)
        return db.session.scalars(select(func.count()).where(*self._here, is_ahead)).one() + 1

    def personal_best(self, score: Score) -> Score:
        """The score that stands in the table for this one's player and name."""
        same = Standing.player_id == score.player_id, Standing.name_key == name_key(score.name)
        return db.session.scalar(self._scores().where(*same)) or score

    def _scores(self) -> Select[Score]:
        standing = select(Score).join(Standing, Standing.score_id == Score.id)
        return standing.where(*self._here)

    @property
    def _here(self) -> tuple[ColumnElement[bool], ...]:
        return Standing.ranking == self.ranking, Standing.period == self.period
