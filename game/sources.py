"""Says where a game came from, and which rules follow. Each source has an entry in `_RULES`."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto


class Unranked(StrEnum):
    """Lists the reasons why a game can't enter a high-score table."""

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
    """This happens when two players who each tried the same daily board are merged into one."""
    IMPORT = "import"


class Ranking(Enum):
    """Says which kind of high-score table a ranked win enters."""

    OF_LEVEL = auto()
    OF_DAY = auto()


@dataclass(frozen=True)
class SourceRules:
    ranking: Ranking | Unranked
    """This is the kind of table that a win enters, or the reason why it enters none."""
    is_players_choice: bool = False
    """If this is set, the player chose the settings, and their next visit begins with the same."""
    must_use_start: bool = False
    restarts_on_same_board: bool = False
    """If this is set, the face button restarts the same layout, instead of dealing a new one."""
    restarts_on_custom_board: bool = False
    """If this is set, a custom board restarts on its layout, as it may be too odd to deal."""
    is_shared_when_over: bool = True
    counts_in_statistics: bool = True
    may_pause: bool = True
    may_hint: bool = True
    may_retry: bool = True
    """If this is set, a loss may be played on from the position before the fatal move."""
    may_delete: bool = False
    """If this is set, the player may delete one such game, since no table or race depends on it."""
    has_deadline: bool = False
    """If this is set, `secret_until` is a deadline.

    Before it, not even the game's player sees the layout. After it, no move is played.
    """
    is_played_here: bool = True
    """This is false for a game that arrives finished, and so is never the player's current game."""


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
        """Return why a game from this source is unranked from its start, or None."""
        if isinstance(self.rules.ranking, Unranked):
            return self.rules.ranking
        return None if is_preset else Unranked.CUSTOM


_RULES = {
    Source.DEALT: SourceRules(Ranking.OF_LEVEL, is_players_choice=True),
    Source.GIVEN: SourceRules(Unranked.GIVEN, restarts_on_same_board=True, may_delete=True),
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
        Unranked.IMPORT, restarts_on_custom_board=True, may_delete=True, is_played_here=False
    ),
}
