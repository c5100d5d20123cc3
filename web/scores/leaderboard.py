"""Reads a leaderboard: its top rows, a player's own rows and a score's rank."""

from dataclasses import dataclass, replace

from sqlalchemy import Select, select

from game.metrics import bbbv_per_second
from models import Score, Standing, db
from web.queries.player_names import name_key
from web.scores.measures import TIME, Measure
from web.scores.save_scores import count_ahead, programs_ranking

TOP = 100
TOP_PROGRAMS = 10
MAX_OWN_ROWS_BELOW = 10
_ALL = 2**31 - 1


@dataclass(frozen=True)
class Row:
    score: Score
    measure: Measure
    sort_key: float
    is_own: bool
    rank: int | None = None
    """A program's win has no rank."""
    is_linked: bool = False
    """One of the player's rows is the target of the link `#you`."""

    @property
    def figure(self) -> float:
        figure = self.measure.sign * self.sort_key
        return int(figure) if figure.is_integer() else figure

    @property
    def speed(self) -> float | None:
        return bbbv_per_second(self.score.bbbv, self.score.ms)


@dataclass(frozen=True)
class Leaderboard:
    ranking: str
    period: str
    measure: Measure = TIME

    def rows(self, player_id: str, name: str | None = None) -> list[Row]:
        """Return the top rows, followed by the player's own rows that are below the top.

        `#you` links to the player's row under `name`, or else to their best row.
        """

        def has_other_name(row: Row) -> bool:
            return name_key(row.score.name) != name_key(name)

        rows = [replace(row, rank=rank) for rank, row in enumerate(self.top(player_id, TOP), 1)]
        if len(rows) == TOP:
            below = self.own_below(rows, player_id)
            shown = sorted(below, key=has_other_name)[:MAX_OWN_ROWS_BELOW]
            below = [row for row in below if row in shown]
            rows += [replace(row, rank=self.rank(row.sort_key, row.score.id)) for row in below]
        linked = min((row for row in rows if row.is_own), key=has_other_name, default=None)
        return [replace(row, is_linked=True) if row is linked else row for row in rows]

    def programs(self, player_id: str) -> list[Row]:
        """Return the best wins that were too fast for a person, followed by the player's own."""
        table = replace(self, ranking=programs_ranking(self.ranking))
        top = table.top(player_id, TOP_PROGRAMS)
        below = table.own_below(top, player_id) if len(top) == TOP_PROGRAMS else []
        return top + below[:MAX_OWN_ROWS_BELOW]

    def top(self, player_id: str, limit: int) -> list[Row]:
        in_order = self._scores().order_by(Standing.sort_key, Standing.score_id)
        return self._load(in_order.limit(limit), player_id)

    def own(self, player_id: str) -> list[Row]:
        """Return the player's rows, best first. An ORDER BY could scan the whole leaderboard."""
        own = self._load(self._scores().where(Standing.player_id == player_id), player_id)
        return sorted(own, key=lambda row: (row.sort_key, row.score.id))

    def rank(self, sort_key: float, score_id: int, *, within: int = _ALL) -> int:
        """Return the rank of a score with this key. Counting stops when it is past `within`."""
        table = self.ranking, self.period, self.measure.name
        return count_ahead(table, sort_key, score_id, within) + 1

    def own_below(self, top: list[Row], player_id: str) -> list[Row]:
        shown = {row.score.id for row in top}
        return [row for row in self.own(player_id) if row.score.id not in shown]

    def _load(self, scores: Select[Score, float], player_id: str) -> list[Row]:
        rows = db.session.execute(scores)
        return [Row(score, self.measure, key, score.player_id == player_id) for score, key in rows]

    def _scores(self) -> Select[Score, float]:
        standing = select(Score, Standing.sort_key).join(Standing, Standing.score_id == Score.id)
        return standing.where(
            Standing.ranking == self.ranking,
            Standing.period == self.period,
            Standing.measure == self.measure.name,
        )
