"""Tells a player's games that are still in play from those that were abandoned.

A game is abandoned when another is started after its last move. So two devices can each have a game
in play, and a move in an abandoned game brings it back.
"""

from dataclasses import dataclass

from sqlalchemy import select, union_all

from game.sources import Ranking, Source, Unranked
from game.view import State
from models import GameRecord
from web.queries.games import list_newest

GAMES_PER_SOURCE = 4
"""The limit applies to each source, so that many ordinary games can't hide a daily attempt."""


@dataclass(frozen=True)
class LatestGames:
    records: list[GameRecord]
    """The newest game comes first."""

    @classmethod
    def load(cls, owner: str) -> "LatestGames":
        own = select(GameRecord.id).filter_by(player_id=owner)
        latest = own.order_by(GameRecord.created_at.desc()).limit(GAMES_PER_SOURCE)
        sources = (source for source in Source if source.rules.is_played_here)
        ids = union_all(*(select(latest.filter_by(source=each).subquery()) for each in sources))
        return cls(list_newest(GameRecord.id.in_(ids), limit=GAMES_PER_SOURCE * len(Source)))

    @property
    def in_play(self) -> set[str]:
        """Return the ids of the games that are started, and neither over nor abandoned."""
        return {
            record.id
            for record in self.records
            if record.state in (State.PLAYING, State.PAUSED)
            and not (record.is_past_deadline or record.is_pruned)
            and (has_time_left(record) or self.is_current(record))
        }

    def is_current(self, record: GameRecord) -> bool:
        """Return whether no other game has been started since this game's last move."""
        last = max(filter(_is_started, self.records), key=_started_at, default=None)
        return last is None or last is record or record.updated_at >= _started_at(last)


def is_unstarted_contest(record: GameRecord) -> bool:
    """Return whether this is a daily or race board that the player has opened but not clicked."""
    return record.state is State.READY and _is_contest(record)


def has_time_left(record: GameRecord) -> bool:
    """Return whether this is an attempt that counts, in a day or round that is still running."""
    counts = _is_contest(record) and record.unranked is not Unranked.SECOND_ATTEMPT
    return counts and record.is_secret(record.loaded_at)


def _is_contest(record: GameRecord) -> bool:
    rules = record.source.rules
    return rules.has_deadline or rules.ranking is Ranking.OF_DAY


def _is_started(record: GameRecord) -> bool:
    """Return whether the game counts as started. A given or contest board needs a click first."""
    is_only_given = record.state is State.READY and record.source is Source.GIVEN
    return not (is_only_given or is_unstarted_contest(record))


def _started_at(record: GameRecord) -> int:
    return record.started_at or record.created_at
