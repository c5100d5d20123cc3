"""Figures for each kind of game that a player has played."""

from collections.abc import Container
from dataclasses import dataclass, field
from datetime import date
from statistics import median
from typing import Any, NamedTuple

from game.figures import Figures
from game.levels import CUSTOM
from game.sources import Unranked
from web.stats.rows import Row, read_rows
from web.stats.stretches import Stretches
from web.stats.trends import Trend, Trends

CHARTED_WINS = 50
WINS_FOR_A_CHART = 3
MEDIAN_WINS = 1000
TREND_GAMES = 1000
KEPT_LOSSES = 200
CUSTOM_BOARDS = 20
"""So many keep a summary of their own: those that were played last."""
UNRANKED_IN_PLAY = {Unranked.PAUSED, Unranked.HINTED, Unranked.LATE, Unranked.CLOCK}
"""Such a game stays with the ranked ones, or a player could take a loss out of their figures."""


class Kind(NamedTuple):
    is_unranked: bool
    is_daily: bool
    level: str
    variant: str
    no_guess: bool
    is_program: bool = False
    is_import: bool = False
    board: tuple[int, ...] = ()
    """For a custom one: its width, height and mines of each sign."""


class Win(NamedTuple):
    at: int
    figures: Figures


@dataclass
class Summary:
    """Its size has a limit, however many games it holds."""

    games: int = 0
    wins: list[Win] = field(default_factory=list)
    """The latest, for the list of times."""
    streak: int = 0
    longest_streak: int = 0
    win_count: int = 0
    """The wins that the times are of."""
    unranked_wins: int = 0
    """The wins that became unranked in play. They count only in the win rate."""
    times: list[int] = field(default_factory=list)
    """The latest, for the median and the trend."""
    best_ms: int = 0
    timed_wins: int = 0
    speed_sum: float = 0
    efficiency_sum: float = 0
    speeds: list[float] = field(default_factory=list)
    outcomes: list[int] = field(default_factory=list)
    """Of the latest games: 1 for a win, else 0."""
    best_speed: float | None = None
    best_games: dict[str, str] = field(default_factory=dict)
    """The ids of the games that set the best `time`, `speed` and `streak`."""
    losses: list[str] = field(default_factory=list)
    """The ids of the latest. A review can come or go at any time, so theirs are not tallied."""
    last_day: int = 0
    """For daily boards: the ordinal of the last one's date."""
    since: int | None = None
    """When its first game was made, if earlier ones may be among the other custom boards."""

    def add(self, win: Win | None, game_id: str = "", *, is_in_streak: bool = True) -> None:
        self._add_outcome(is_won=win is not None)
        if is_in_streak:
            self.streak = self.streak + 1 if win else 0
            if self.streak > self.longest_streak:
                self.longest_streak, self.best_games["streak"] = self.streak, game_id
        if win is None:
            return
        figures = win.figures
        if figures.ms < self.best_ms or not self.win_count:
            self.best_ms, self.best_games["time"] = figures.ms, game_id
        self.win_count += 1
        self.wins.append(win)
        self.times.append(figures.ms)
        del self.wins[:-CHARTED_WINS], self.times[:-MEDIAN_WINS]
        self.efficiency_sum += figures.efficiency
        if (speed := figures.speed) is not None:
            self.timed_wins += 1
            self.speed_sum += speed
            self.speeds.append(speed)
            del self.speeds[:-MEDIAN_WINS]
            if self.best_speed is None or speed > self.best_speed:
                self.best_speed, self.best_games["speed"] = speed, game_id

    def add_unranked_win(self) -> None:
        self._add_outcome(is_won=True)
        self.unranked_wins += 1

    def _add_outcome(self, *, is_won: bool) -> None:
        self.games += 1
        self.outcomes.append(int(is_won))
        del self.outcomes[:-TREND_GAMES]

    def reach_day(self, day: date) -> None:
        """A daily streak counts days, so a day with no game ends it."""
        if day.toordinal() > self.last_day + 1:
            self.streak = 0
        self.last_day = day.toordinal()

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
    def trends(self) -> Trends:
        seconds = [ms / 1000 for ms in self.times]
        return Trends(
            time=Trend.of_medians(seconds, self.win_count, finest=1),
            speed=Trend.of_medians(self.speeds, self.timed_wins, finest=0.1),
            win_rate=Trend.of_shares(self.outcomes, self.games),
        )


@dataclass
class Ledger:
    """All that has been counted of one player's games."""

    by_kind: dict[Kind, Summary] = field(default_factory=dict)
    """Custom boards are in the order of their last game."""
    other_games: int = 0
    other_wins: int = 0
    """These two are of the custom boards that have lost their summary."""
    stretches: Stretches = field(default_factory=Stretches)

    @property
    def summaries(self) -> list[tuple[Kind, Summary]]:
        """Ranked games first and imports last, and then the most played."""
        return sorted(
            self.by_kind.items(),
            key=lambda pair: (pair[0].is_import, pair[0].is_unranked, -pair[1].games),
        )

    def count(self, row: Row, *, is_in_play: bool = False) -> None:
        self.stretches.add(row)
        if is_in_play or row.is_sealed:
            return
        summary, is_second = self._summary_for(row), row.unranked == Unranked.SECOND_ATTEMPT
        if row.state == "won" and row.unranked in UNRANKED_IN_PLAY:
            summary.add_unranked_win()
            return
        if row.day and not is_second:
            summary.reach_day(date.fromisoformat(row.day))
        win = None
        if row.state == "won":
            moves = row.moves - row.turned_flags
            win = Win(row.updated_at, Figures(row.clock_ms, moves, row.bbbv, row.bbbv))
        elif row.state == "lost":
            summary.losses.append(row.id)
            del summary.losses[:-KEPT_LOSSES]
        summary.add(win, row.id, is_in_streak=not is_second)

    def _summary_for(self, row: Row) -> Summary:
        is_custom = row.level == CUSTOM
        board = (row.width, row.height, row.positive_mines, row.negative_mines) if is_custom else ()
        # A plain tuple finds its `Kind`, and is made in a fifth of the time.
        key: Any = (
            bool(row.unranked) and row.unranked not in UNRANKED_IN_PLAY,
            row.source == "daily",
            row.level,
            row.variant,
            bool(row.no_guess),
            row.unranked == "program",
            row.source == "import",
            board,
        )
        if not is_custom:
            return self.by_kind.get(key) or self.by_kind.setdefault(Kind(*key), Summary())
        if (summary := self.by_kind.pop(key, None)) is None:
            summary = Summary(since=row.created_at if self.other_games else None)
            self._make_room()
        self.by_kind[Kind(*key)] = summary
        return summary

    def _make_room(self) -> None:
        custom = [kind for kind in self.by_kind if kind.board]
        if len(custom) >= CUSTOM_BOARDS:
            oldest = self.by_kind.pop(custom[0])
            self.other_games += oldest.games
            self.other_wins += oldest.win_count


def summaries(player_id: str, latest_id: str | None) -> list[tuple[Kind, Summary]]:
    """A released name, kept for other programs. The app calls `ledger_of`.

    Any unfinished game but `latest_id` counts as not won.
    """
    return ledger_of(player_id, {latest_id}).summaries


def ledger_of(player_id: str, in_play: Container[str | None]) -> Ledger:
    ledger = Ledger()
    for row in read_rows(player_id, after=None):
        ledger.count(row, is_in_play=row.id in in_play and row.state not in ("won", "lost"))
    return ledger
