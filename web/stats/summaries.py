"""A player's totals, streaks and best results for each kind of game.

They are added up in one pass over the games. Grouping in SQL is slower, because streaks and charts
need most of the games in order anyway.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from statistics import fmean, median
from typing import NamedTuple

from sqlalchemy import or_

from game.levels import LEVEL_BY_BOARD
from game.metrics import Metrics
from game.sources import Source, Unranked
from game.view import State
from models import GameRecord, db
from web.stats.queries import FINISHED, GameRow, is_in_running_round, select_games
from web.stats.trends import Trend, Trends

MEDIAN_WINS = 1000
TREND_GAMES = 1000
UNRANKED_IN_PLAY = {Unranked.PAUSED, Unranked.HINTED, Unranked.LATE, Unranked.CLOCK}
"""These games still count with the ranked ones, or a player could pause to hide a coming loss."""


class GameKind(NamedTuple):
    is_unranked: bool
    is_daily: bool
    level: str
    variant: str
    no_guess: bool
    is_program: bool
    is_import: bool
    board: tuple[int, ...]
    """This is the width, height, positive and negative mines, or empty if they are a level's."""


class Win(NamedTuple):
    game_id: str
    at: int
    metrics: Metrics


@dataclass
class Summary:
    """The results of one kind of game. Each list is oldest first."""

    outcomes: list[bool] = field(default_factory=list)
    """Each game adds True for a win, and False otherwise."""
    wins: list[Win] = field(default_factory=list)
    """Wins that became unranked during play are left out. They count only in the win rate."""
    lost_ids: list[str] = field(default_factory=list)
    streak: int = 0
    longest_streak: int = 0
    longest_streak_id: str = ""
    """This is the id of the last win in the longest streak."""
    last_day: date = date.min
    last_played_at: int = 0

    def add(self, game: GameRow) -> None:
        is_won = game.state is State.WON
        self.outcomes.append(is_won)
        self.last_played_at = game.created_at
        if is_won and game.unranked in UNRANKED_IN_PLAY:
            return
        if is_won:
            metrics = Metrics(game.clock_ms, game.moves - game.turned_flags, game.bbbv, game.bbbv)
            self.wins.append(Win(game.id, game.updated_at, metrics))
        elif game.state is State.LOST:
            self.lost_ids.append(game.id)
        if game.unranked is not Unranked.SECOND_ATTEMPT:
            self._add_to_streak(game, is_won=is_won)

    def _add_to_streak(self, game: GameRow, *, is_won: bool) -> None:
        if game.day:  # A daily streak counts days, so a day with no game ends it.
            day = date.fromisoformat(game.day)
            if (day - self.last_day).days > 1:
                self.streak = 0
            self.last_day = day
        self.streak = self.streak + 1 if is_won else 0
        if self.streak > self.longest_streak:
            self.longest_streak, self.longest_streak_id = self.streak, game.id

    @property
    def games(self) -> int:
        return len(self.outcomes)

    @property
    def quickest(self) -> Win | None:
        return min(self.wins, key=lambda win: win.metrics.ms, default=None)

    @property
    def highest_speed(self) -> Win | None:
        timed = (win for win in self.wins if win.metrics.ms)
        return max(timed, key=lambda win: win.metrics.speed or 0, default=None)

    @property
    def most_efficient(self) -> Win | None:
        return max(self.wins, key=lambda win: win.metrics.efficiency, default=None)

    @property
    def times(self) -> list[int]:
        return [win.metrics.ms for win in self.wins[-MEDIAN_WINS:]]

    @property
    def speeds(self) -> list[float]:
        return [speed for win in self.wins if (speed := win.metrics.speed) is not None]

    @property
    def median_ms(self) -> int:
        return round(median(self.times))

    @property
    def speed(self) -> float | None:
        return fmean(speeds) if (speeds := self.speeds) else None

    @property
    def efficiency(self) -> float:
        return fmean(win.metrics.efficiency for win in self.wins)

    @property
    def trends(self) -> Trends:
        seconds, speeds = [ms / 1000 for ms in self.times], self.speeds
        return Trends(
            time=Trend.from_medians(seconds, len(self.wins), smallest_step=1),
            speed=Trend.from_medians(speeds[-MEDIAN_WINS:], len(speeds), smallest_step=0.1),
            win_rate=Trend.from_outcomes(self.outcomes[-TREND_GAMES:], self.games),
        )


def summarize_games(player_id: str, in_play: Collection[str]) -> dict[GameKind, Summary]:
    """Return a summary for each kind of game. Games in play or in a running round are left out."""
    games = select_games(player_id).where(
        or_(GameRecord.state.in_(FINISHED), GameRecord.id.not_in(in_play)),
        is_in_running_round().is_not(True),
    )
    summaries = defaultdict[GameKind, Summary](Summary)
    # The driver releases the GIL at each fetch, so small batches let other players' moves run.
    for game in map(GameRow._make, db.session.execute(games.execution_options(yield_per=100))):
        summaries[_classify_game(game)].add(game)
    return summaries


def _classify_game(game: GameRow) -> GameKind:
    board = game.width, game.height, game.positive_mines, game.negative_mines
    mines = game.positive_mines + game.negative_mines
    is_preset = LEVEL_BY_BOARD.get((game.variant, game.width, game.height, mines)) == game.level
    return GameKind(
        is_unranked=bool(game.unranked) and game.unranked not in UNRANKED_IN_PLAY,
        is_daily=game.source is Source.DAILY,
        level=game.level,
        variant=game.variant,
        no_guess=game.no_guess,
        is_program=game.unranked is Unranked.PROGRAM,
        is_import=game.source is Source.IMPORT,
        board=() if is_preset else board,
    )
