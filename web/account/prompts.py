"""Decides when to prompt a player to name their other wins, or to make a recovery code."""

from dataclasses import dataclass

from sqlalchemy import exists, select

from models import DeviceCode, GameRecord, LessonProgress, Score, db
from web.account.device_codes import IS_RECOVERY
from web.identity import player_id
from web.scores.rename_scores import count_wins

MAX_COUNTED = 100
"""Counting stops here and the form says "over 100", so a long history doesn't slow a win down."""
GAMES_WORTH_KEEPING = 10


@dataclass(frozen=True)
class NameOffers:
    unnamed: int
    misnamed: int  # This counts the wins saved as `name`, which may be a typo.
    name: str | None
    most: int


def build_name_offers(game_id: str, *names: str | None) -> NameOffers:
    """Count the player's other wins with no name, and those with the first of `names` in use."""

    def others(name: str | None) -> int:
        return count_wins(player_id(), name, besides=game_id, most=MAX_COUNTED + 1)

    for name in filter(None, names):
        if wins := others(name):
            return NameOffers(others(None), wins, name, MAX_COUNTED)
    return NameOffers(others(None), 0, None, MAX_COUNTED)


def needs_recovery_code() -> bool:
    """Return whether the player has a score, a lesson or ten games, but no recovery code."""
    own = player_id()
    games = select(GameRecord.id).filter_by(player_id=own).offset(GAMES_WORTH_KEEPING - 1).limit(1)
    has_something = (
        exists().where(Score.player_id == own)
        | exists().where(LessonProgress.player_id == own)
        | games.exists()
    )
    has_code = exists().where(DeviceCode.player_id == own, IS_RECOVERY)
    return bool(db.session.scalar(select(has_something & ~has_code)))
