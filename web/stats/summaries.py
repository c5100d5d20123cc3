"""Figures for each kind of game that a player has played."""

import json
from collections import deque
from dataclasses import astuple, dataclass, field
from statistics import median
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, select

from game.figures import Figures
from game.sources import Source
from game.view import State
from models import GameRecord, db
from web.core.render.charts import Chart, Point
from web.stats import tallies

CHARTED_WINS = 50
WINS_FOR_A_CHART = 3
MEDIAN_WINS = 1000
UNTALLIED_GAMES = 50
"""The latest games stay out of the tally, since going back to a tallied game discards it."""


class Kind(NamedTuple):
    is_unranked: bool
    is_daily: bool
    level: str
    variant: str
    no_guess: bool
    is_program: bool = False


class Win(NamedTuple):
    at: int
    figures: Figures


@dataclass
class Summary:
    """Its size has a limit, however many games it holds."""

    games: int = 0
    wins: list[Win] = field(default_factory=list)
    """The latest, for the chart."""
    streak: int = 0
    longest_streak: int = 0
    win_count: int = 0
    times: list[int] = field(default_factory=list)
    """The latest, for the median."""
    best_ms: int = 0
    timed_wins: int = 0
    speed_sum: float = 0
    efficiency_sum: float = 0

    def add(self, win: Win | None) -> None:
        self.games += 1
        self.streak = self.streak + 1 if win else 0
        self.longest_streak = max(self.longest_streak, self.streak)
        if win is None:
            return
        figures = win.figures
        self.best_ms = min(self.best_ms, figures.ms) if self.win_count else figures.ms
        self.win_count += 1
        self.wins.append(win)
        self.times.append(figures.ms)
        del self.wins[:-CHARTED_WINS], self.times[:-MEDIAN_WINS]
        self.efficiency_sum += figures.efficiency
        if (speed := figures.speed) is not None:
            self.timed_wins += 1
            self.speed_sum += speed

    @property
    def median_ms(self) -> int:
        return round(median(self.times))

    @property
    def speed(self) -> float | None:
        return self.speed_sum / self.timed_wins if self.timed_wins else None

    @property
    def efficiency(self) -> float:
        return self.efficiency_sum / self.win_count

    @property
    def charted(self) -> list[Win]:
        return self.wins[-CHARTED_WINS:]

    @property
    def wins_until_chart(self) -> int:
        return max(0, WINS_FOR_A_CHART - self.win_count)

    @property
    def chart(self) -> Chart:
        wins = enumerate(self.charted, 1)
        return Chart([Point(number, win.figures.ms / 1000, "win") for number, win in wins])


def counted_games(player_id: str) -> tuple[ColumnElement[bool], ...]:
    sources = [source for source in Source if source.rules.counts_in_statistics]
    return (
        GameRecord.player_id == player_id,
        GameRecord.state != State.READY,
        GameRecord.source.in_(sources),
    )


def summaries(player_id: str, latest_id: str | None) -> list[tuple[Kind, Summary]]:
    """A started game counts as not won once a later one exists. The latest may still be won."""
    if (tallied := tallies.load(player_id)) is None:
        return []
    game = GameRecord
    played = select(
        *(game.id, game.level, game.variant, game.no_guess, game.unranked, game.source),
        *(game.state, game.created_at, game.updated_at, game.clock_ms, game.moves, game.bbbv),
    ).where(*counted_games(player_id), game.created_at > (tallied.until or -1))
    found, newer = _from_json(tallied.summaries), deque[Any]()
    until, newly_tallied = tallied.until, 0
    in_order = played.order_by(game.created_at).execution_options(yield_per=1000)
    for row in db.session.connection().execute(in_order):
        newer.append(row)
        # Games of the same millisecond are tallied together, and never with the latest.
        while newer[0].created_at == until or (
            len(newer) > UNTALLIED_GAMES and newer[0].created_at < row.created_at
        ):
            until, newly_tallied = newer[0].created_at, newly_tallied + 1
            _count(found, newer.popleft())
    if newly_tallied >= UNTALLIED_GAMES:
        tallies.save(player_id, tallied._replace(until=until, summaries=_as_json(found)))
    for row in newer:
        if row.state.is_over or row.id != latest_id:
            _count(found, row)
    return sorted(found.items(), key=lambda pair: (pair[0].is_unranked, -pair[1].games))


def _count(found: dict[Kind, Summary], row: Any) -> None:
    is_daily = row.source is Source.DAILY
    is_program = row.unranked == "program"
    kind = Kind(bool(row.unranked), is_daily, row.level, row.variant, row.no_guess, is_program)
    win = Win(row.updated_at, Figures(row.clock_ms, row.moves, row.bbbv, row.bbbv))
    found.setdefault(kind, Summary()).add(win if row.state is State.WON else None)


def _as_json(found: dict[Kind, Summary]) -> str:
    return json.dumps([(kind, vars(summary)) for kind, summary in found.items()], default=astuple)


def _from_json(text: str) -> dict[Kind, Summary]:
    found = {Kind(*kind): Summary(**values) for kind, values in json.loads(text)}
    for summary in found.values():
        stored: list[Any] = summary.wins
        summary.wins = [Win(at, Figures(*figures)) for at, figures in stored]
    return found
