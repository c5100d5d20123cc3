"""Which of a player's games are still in play. Any other unfinished game has been left.

A game is left when another is taken up after its last move. So two devices can each have a game in
play, and a move in a game that was left brings it back.
"""

from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import bindparam, select, union_all

from game.sources import Ranking, Source, Unranked
from game.view import State
from models import GameRecord
from web.store.games import newest

LOOKED_AT = 4
"""Of each source, so that a day of ordinary games hides no daily attempt."""

_LATEST_OF_EACH = (
    select(GameRecord.id)
    .where(GameRecord.player_id == bindparam("owner"), GameRecord.source == source)
    .order_by(GameRecord.created_at.desc())
    .limit(LOOKED_AT)
    .subquery()
    for source in Source
    if source.rules.is_played_here
)
_LATEST_IDS = union_all(*map(select, _LATEST_OF_EACH))


@dataclass(frozen=True)
class LatestGames:
    records: list[GameRecord]
    """Newest first."""

    @classmethod
    def of(cls, owner: str) -> "LatestGames":
        ids = _LATEST_IDS.params(owner=owner)
        return cls(newest(GameRecord.id.in_(ids), limit=LOOKED_AT * len(Source)))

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
        last = self._last_taken_up
        return last is None or last is record or record.updated_at >= _taken_up_at(last)

    @cached_property
    def _last_taken_up(self) -> GameRecord | None:
        taken_up = (each for each in self.records if _is_taken_up(each))
        return max(taken_up, key=_taken_up_at, default=None)


def is_only_looked_at(record: GameRecord) -> bool:
    """A board that everyone is given, which the player has opened and not begun."""
    return record.state is State.READY and _is_contest(record)


def has_time_left(record: GameRecord) -> bool:
    """Whether it is an attempt that counts, in a day or a round that is still running."""
    counts = _is_contest(record) and record.unranked is not Unranked.SECOND_ATTEMPT
    return counts and record.is_secret(record.loaded_at)


def _is_contest(record: GameRecord) -> bool:
    rules = record.source.rules
    return rules.is_timed or rules.ranking is Ranking.OF_DAY


def _is_taken_up(record: GameRecord) -> bool:
    """Importing a board file makes a game, which its player may never begin."""
    is_only_given = record.state is State.READY and record.source is Source.GIVEN
    return not (is_only_given or is_only_looked_at(record))


def _taken_up_at(record: GameRecord) -> int:
    return record.started_at or record.created_at
