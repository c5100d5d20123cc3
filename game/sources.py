"""Where a game came from, and what follows from that. A new source is a row in `_RULES`."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto


class Unranked(StrEnum):
    """Why a game can't enter a high-score table."""

    CUSTOM = "custom"
    GIVEN = "given"
    PAUSED = "paused"
    HINTED = "hinted"
    LATE = "late"
    CLOCK = "clock"
    PROGRAM = "program"
    RETRY = "retry"
    RACE = "race"
    SECOND_ATTEMPT = "second-attempt"
    """At a daily board. Two players who each had an attempt have become one."""
    IMPORT = "import"


class Ranking(Enum):
    """The high-score table that a ranked win enters."""

    OF_LEVEL = auto()
    OF_DAY = auto()


@dataclass(frozen=True)
class SourceRules:
    ranking: Ranking | Unranked
    """The table that a win enters, or the reason why it enters none."""
    is_players_choice: bool = False
    """The player chose its settings, so their next visit begins with the same."""
    must_use_start: bool = False
    restarts_on_same_board: bool = False
    """Otherwise the face deals a new board with the same settings."""
    restarts_on_custom_board: bool = False
    """The same, but only for a board of no level, whose size may be none that can be dealt."""
    is_shared_when_over: bool = True
    counts_in_statistics: bool = True
    may_pause: bool = True
    may_hint: bool = True
    may_retry: bool = True
    """Whether a loss may be played on from the position before it."""
    has_deadline: bool = False
    """Its secrecy ends with a deadline. Until then not even its player gets the layout, and after
    that no move is played."""
    is_played_here: bool = True
    """Otherwise it arrives finished, and says nothing of what its player is playing now."""


class Source(StrEnum):
    DEALT = "dealt"
    GIVEN = "given"
    DAILY = "daily"
    RETRY = "retry"
    RACE = "race"
    IMPORT = "import"

    @property
    def rules(self) -> SourceRules:
        return _RULES[self]

    def unranked_reason(self, *, is_preset: bool) -> Unranked | None:
        """Why a game is unranked from its start, if it is."""
        if isinstance(self.rules.ranking, Unranked):
            return self.rules.ranking
        return None if is_preset else Unranked.CUSTOM


_RULES = {
    Source.DEALT: SourceRules(Ranking.OF_LEVEL, is_players_choice=True),
    Source.GIVEN: SourceRules(Unranked.GIVEN, restarts_on_same_board=True),
    Source.DAILY: SourceRules(Ranking.OF_DAY, must_use_start=True),
    Source.RETRY: SourceRules(
        Unranked.RETRY, restarts_on_custom_board=True, counts_in_statistics=False
    ),
    Source.RACE: SourceRules(
        Unranked.RACE,
        must_use_start=True,
        may_pause=False,
        may_hint=False,
        may_retry=False,
        has_deadline=True,
    ),
    Source.IMPORT: SourceRules(
        Unranked.IMPORT, restarts_on_custom_board=True, is_played_here=False
    ),
}
