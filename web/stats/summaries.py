"""Figures for each kind of game that a player has played."""

from dataclasses import dataclass, field
from statistics import fmean, median
from typing import NamedTuple

from sqlalchemy import ColumnElement, select

from game.figures import Figures
from game.sources import Source
from game.view import State
from models import GameRecord, db
from web.core.render.charts import Chart, Point

CHARTED_WINS = 50


class Kind(NamedTuple):
    is_unranked: bool
    is_daily: bool
    level: str
    variant: str
    no_guess: bool


class Win(NamedTuple):
    at: int
    figures: Figures


@dataclass
class Summary:
    games: int = 0
    wins: list[Win] = field(default_factory=list)
    streak: int = 0
    longest_streak: int = 0

    def add(self, win: Win | None) -> None:
        self.games += 1
        self.wins += [win] if win else []
        self.streak = self.streak + 1 if win else 0
        self.longest_streak = max(self.longest_streak, self.streak)

    @property
    def best_ms(self) -> int:
        return min(win.figures.ms for win in self.wins)

    @property
    def median_ms(self) -> int:
        return round(median(win.figures.ms for win in self.wins))

    @property
    def speed(self) -> float | None:
        speeds = [speed for win in self.wins if (speed := win.figures.speed) is not None]
        return fmean(speeds) if speeds else None

    @property
    def efficiency(self) -> float:
        return fmean(win.figures.efficiency for win in self.wins)

    @property
    def charted(self) -> list[Win]:
        return self.wins[-CHARTED_WINS:]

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
    game = GameRecord
    played = select(
        *(game.id, game.level, game.variant, game.no_guess, game.unranked, game.source),
        *(game.state, game.updated_at, game.clock_ms, game.moves, game.bbbv),
    ).where(*counted_games(player_id))
    found: dict[Kind, Summary] = {}
    for row in db.session.execute(played.order_by(game.created_at)):
        if row.state.is_over or row.id != latest_id:
            is_daily = row.source is Source.DAILY
            kind = Kind(bool(row.unranked), is_daily, row.level, row.variant, row.no_guess)
            win = Win(row.updated_at, Figures(row.clock_ms, row.moves, row.bbbv, row.bbbv))
            found.setdefault(kind, Summary()).add(win if row.state is State.WON else None)
    return sorted(found.items(), key=lambda pair: (pair[0].is_unranked, -pair[1].games))
