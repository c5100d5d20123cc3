"""Which of a player's games are still in play. Any other unfinished game has been left.

A game is left when another is taken up after its last move. So two devices can each have a game in
play, and a move in a game that was left brings it back.
"""

from dataclasses import dataclass

from sqlalchemy import select, union_all

from game.sources import Ranking, Source, Unranked
from game.view import State
from models import GameRecord
from web.queries.games import list_newest

GAMES_PER_SOURCE = 4
"""Of each source, so that a day of ordinary games hides no daily attempt."""


@dataclass(frozen=True)
class LatestGames:
    records: list[GameRecord]
    """Newest first."""

    @classmethod
    def load(cls, owner: str) -> "LatestGames":
        own = select(GameRecord.id).filter_by(player_id=owner)
        latest = own.order_by(GameRecord.created_at.desc()).limit(GAMES_PER_SOURCE)
        sources = (source for source in Source if source.rules.is_played_here)
        ids = union_all(*(select(latest.filter_by(source=each).subquery()) for each in sources))
        return cls(list_newest(GameRecord.id.in_(ids), limit=GAMES_PER_SOURCE * len(Source)))

    @property
    def in_play(self) -> set[str]:
        """The ids of those that are begun, and neither over nor left."""
        return {
            record.id
            for record in self.records
            if record.state in (State.PLAYING, State.PAUSED)
            and not (record.is_past_deadline or record.is_pruned)
            and (has_time_left(record) or self.is_current(record))
        }

    def is_current(self, record: GameRecord) -> bool:
        """Whether no other game has been taken up since its last move."""
        last = max(filter(_is_taken_up, self.records), key=_taken_up_at, default=None)
        return last is None or last is record or record.updated_at >= _taken_up_at(last)


def is_unstarted_contest(record: GameRecord) -> bool:
    """A board that everyone is given, which the player has opened and not begun."""
    return record.state is State.READY and _is_contest(record)


def has_time_left(record: GameRecord) -> bool:
    """Whether it is an attempt that counts, in a day or a round that is still running."""
    counts = _is_contest(record) and record.unranked is not Unranked.SECOND_ATTEMPT
    return counts and record.is_secret(record.loaded_at)


def _is_contest(record: GameRecord) -> bool:
    rules = record.source.rules
    return rules.has_deadline or rules.ranking is Ranking.OF_DAY


def _is_taken_up(record: GameRecord) -> bool:
    """Importing a board file makes a game, which its player may never begin."""
    is_only_given = record.state is State.READY and record.source is Source.GIVEN
    return not (is_only_given or is_unstarted_contest(record))


def _taken_up_at(record: GameRecord) -> int:
    return record.started_at or record.created_at
