"""The fields of a game's row that templates are given. It has no layout, so none can leak mines."""

from operator import attrgetter
from typing import NamedTuple

from game.levels import Settings
from game.metrics import Metrics
from game.sources import Source, Unranked
from game.view import State
from models import GameRecord


class GameSummary(NamedTuple):
    id: str | None
    """The id is None until the game is saved."""
    created_at: int
    source: Source
    day: str | None
    settings: Settings
    unranked: Unranked | None
    state: State
    metrics: Metrics | None
    is_pruned: bool
    is_layout_secret: bool = False
    is_past_deadline: bool = False
    is_in_running_round: bool = False

    @classmethod
    def from_record(cls, record: GameRecord) -> "GameSummary":
        return cls._make(_FIELDS(record))


_FIELDS = attrgetter(*GameSummary._fields)
