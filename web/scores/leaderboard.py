"""Reads a leaderboard: its top rows, a player's own rows and a score's rank."""

from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, Select, func, select, tuple_

from game.metrics import bbbv_per_second
from models import Score, Standing, db
from web.queries.player_names import ANONYMOUS, name_key
from web.scores.save_scores import find_standing, programs_ranking

TOP = 100
TOP_PROGRAMS = 10
MAX_OWN_ROWS_BELOW = 10


@dataclass(frozen=True)
class Row:
    rank: int | None
    """A program's win has no rank."""
    score: Score
    is_own: bool
    is_linked: bool = False
    """One of the player's rows is the target of the link `#you`."""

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
        """Return the top rows, followed by the player's own rows that are below the top.

        `#you` links to the player's row under `name`, or else to their best row.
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
        """Return the best wins that were too fast for a person, followed by the player's own."""
        table = Leaderboard(programs_ranking(self.ranking), self.period)
        top = table.top(TOP_PROGRAMS)
        own = table.own(player_id) if len(top) == TOP_PROGRAMS else []
        below = [score for score in own if score not in top][:MAX_OWN_ROWS_BELOW]
        return [Row(None, score, score.player_id == player_id) for score in top + below]

    def top(self, limit: int | None = None) -> list[Score]:
        in_order = self._scores().order_by(Standing.ms, Standing.score_id)
        return list(db.session.scalars(in_order.limit(limit or TOP)))

    def own(self, player_id: str) -> list[Score]:
        """Return the player's scores, best first. An ORDER BY could scan the whole leaderboard."""
        own = db.session.scalars(self._scores().where(Standing.player_id == player_id))
        return sorted(own, key=lambda score: (score.ms, score.id))

    def rank(self, score: Score) -> int:
        is_ahead = tuple_(Standing.ms, Standing.score_id) < (score.ms, score.id)
        return db.session.scalars(select(func.count()).where(*self._here, is_ahead)).one() + 1

    def personal_best(self, score: Score) -> Score:
        """Return the best score on this leaderboard by `score`'s player, under the same name."""
        best = find_standing(score, self.ranking, self.period)
        return (best and db.session.get(Score, best.score_id)) or score

    def _scores(self) -> Select[Score]:
        standing = select(Score).join(Standing, Standing.score_id == Score.id)
        return standing.where(*self._here)

    @property
    def _here(self) -> tuple[ColumnElement[bool], ...]:
        return Standing.ranking == self.ranking, Standing.period == self.period
