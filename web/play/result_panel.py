"""Gathers what the result panel shows when a game is over: metrics, score and rank."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from flask import url_for
from sqlalchemy import select

from game.metrics import Metrics, MoveCounts
from game.sources import Ranking, Unranked
from game.view import State
from models import GameRecord, Player, Score, db
from web.level_fields import settings_to_fields
from web.queries.game_summary import GameSummary
from web.queries.games import find_game, is_own, is_public, load_secret_recording
from web.queries.players import current_name
from web.scores.leaderboard import Leaderboard
from web.scores.measures import MEASURES, STREAK, TIME, Measure
from web.scores.periods import ALL_TIME
from web.scores.save_scores import find_standings
from web.scores.streaks import list_streak

MAX_COUNTED_MOVES = 5000
"""Counting moves by kind replays the whole log, so it is skipped for a game longer than this."""


@dataclass(frozen=True)
class Placing:
    score: Score
    rank: int
    best: Score
    """This is the best score of the same player and name, which may be `score` itself."""
    best_rank: int
    personal_bests: list[Measure]
    """The score is its player's best, under its name, by these measures."""
    streak: int


@dataclass(frozen=True)
class GameResult:
    record: GameRecord
    metrics: Metrics
    is_own: bool
    placing: Placing | None
    score: Score | None = None
    is_withheld: bool = False
    """The operator has hidden the score or blocked its player."""

    @property
    def is_own_play(self) -> bool:
        """Return whether the requester played it. An imported game may be someone else's play."""
        return self.is_own and self.record.source.rules.is_played_here

    @property
    def name(self) -> str | None:
        return self.score.name if self.score else self.record.name

    @property
    def has_current_name(self) -> bool:
        """Return whether the player's next win will be saved under the same name."""
        return self.name == current_name()

    @cached_property
    def counts(self) -> MoveCounts | None:
        record = self.record
        if record.is_pruned or record.moves > MAX_COUNTED_MOVES:
            return None
        return MoveCounts.from_recording(load_secret_recording(record))

    @property
    def original(self) -> GameSummary | None:
        """Return the game whose board this one was played on, if the requester may see it."""
        found = find_game(self.record.original_id) if self.record.original_id else None
        is_visible = found and found.metrics and (is_own(found) or is_public(found))
        return GameSummary.from_record(found) if found and is_visible else None

    @property
    def can_be_shared(self) -> bool:
        """Return whether the daily page can share this result. It knows only one attempt a day."""
        is_second = self.record.unranked is Unranked.SECOND_ATTEMPT
        return self.is_daily and self.is_own and not is_second

    @property
    def is_among_programs(self) -> bool:
        return self.score is not None and self.score.is_program and not self.is_withheld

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
        settings = self.record.settings  # A game whose level has been removed counts as custom.
        fields = settings_to_fields(settings) if settings.is_preset else {}
        return f"{url_for('scores.show')}?{urlencode(fields)}"


def build_result(record: GameRecord) -> GameResult | None:
    if (metrics := record.metrics) is None:
        return None
    score, is_withheld = None, False
    if record.state is State.WON and record.unranked in (None, Unranked.PROGRAM):
        scored = select(Score, Player.is_blocked).join(Player).where(Score.game_id == record.id)
        if row := db.session.execute(scored).first():
            score, is_blocked = row
            is_withheld = is_blocked or score.hidden_by is not None
    placing = _placing(score) if score and not (is_withheld or score.is_program) else None
    return GameResult(record, metrics, is_own(record), placing, score, is_withheld)


def _placing(score: Score) -> Placing:
    table = Leaderboard(score.ranking, ALL_TIME)
    standings = find_standings(score, score.ranking, [ALL_TIME])
    holders = {measure: standing.score_id for (_, measure), standing in standings.items()}
    best = db.session.get(Score, holders.get(TIME.name, score.id)) or score
    rank = table.rank(score.ms, score.id)
    best_rank = rank if best is score else table.rank(best.ms, best.id)
    streak = len(list_streak(score))
    bests = [each for each in MEASURES.values() if holders.get(each.name) == score.id]
    bests = [each for each in bests if each is not STREAK or streak > 1]
    return Placing(score, rank, best, best_rank, bests, streak)
