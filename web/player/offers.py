"""The other wins that a result's form offers to name as well."""

from dataclasses import dataclass

from web.core.http.identity import player_id
from web.scores.naming import count_wins

MOST_COUNTED = 100
"""Beyond this the form says "over", so that a long history doesn't slow a win down."""


@dataclass(frozen=True)
class Offers:
    unnamed: int
    misnamed: int
    """The wins under `name`, which may be a typo or someone else's."""
    name: str | None
    most: int


def naming_offers(game_id: str, *names: str | None) -> Offers:
    """It offers to correct the first of `names` that is on another win."""

    def others(name: str | None) -> int:
        return count_wins(player_id(), name, besides=game_id, most=MOST_COUNTED + 1)

    for name in filter(None, names):
        if wins := others(name):
            return Offers(others(None), wins, name, MOST_COUNTED)
    return Offers(others(None), 0, None, MOST_COUNTED)
