"""The names on a player's scores. Whoever changes them holds the player's lock.

A player's row has room for one unfinished change to many scores, which `name_some` works off.
"""

from dataclasses import dataclass

from sqlalchemy import func, select

from models import Player, Score, db
from web.core.clock import now
from web.scores.saving import name_some, spellings_of
from web.store.blocked_names import refuse_if_blocked
from web.store.names import name_key


@dataclass(frozen=True)
class UsedName:
    name: str
    wins: int
    is_current: bool


def names_used(player: Player) -> list[UsedName]:
    """The current name first. Spellings that share a row in the tables are one name."""
    used = {name_key(player.name): UsedName(player.name, 0, True)} if player.name else {}
    counts = select(Score.name, func.count()).filter_by(player_id=player.id).group_by(Score.name)
    for name, wins in db.session.execute(counts):
        if name:
            known = used.get(name_key(name), UsedName(name, 0, False))
            used[name_key(name)] = UsedName(known.name, known.wins + wins, known.is_current)
    return sorted(used.values(), key=lambda one: (not one.is_current, name_key(one.name)))


def count_wins(player_id: str, name: str | None, besides: str = "", most: int | None = None) -> int:
    """Those under exactly this name, other than the game `besides`. Counting stops at `most`."""
    wins = select(Score.id).filter_by(player_id=player_id, name=name)
    is_among = db.session.scalar(wins.filter_by(game_id=besides)) is not None
    counted = wins.limit(most and most + is_among).subquery()
    return db.session.execute(select(func.count()).select_from(counted)).scalar_one() - is_among


def name_on(player: Player, game_id: str) -> str | None:
    """The name on the player's win in that game, or else their current one."""
    won = db.session.scalar(select(Score).filter_by(game_id=game_id, player_id=player.id))
    return won.name if won else player.name


def has_used(player: Player, name: str) -> bool:
    return _is_current(player, name) or bool(spellings_of(player.id, name))


def replace_name(player: Player, old: str, new: str | None) -> None:
    """Correct a name everywhere, or take it off. The player has no unfinished change."""
    if new:
        refuse_if_blocked(new)
        player.named_at = now()
    if _is_current(player, old):
        player.name = new
    if spellings := spellings_of(player.id, old):
        player.naming, player.naming_from = new or "", spellings[0]
        name_some(player)


def _is_current(player: Player, name: str) -> bool:
    return player.name is not None and name_key(player.name) == name_key(name)
