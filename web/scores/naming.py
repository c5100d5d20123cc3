"""The names on a player's scores and games. Whoever changes them holds the player's lock.

A player's row has room for one unfinished change to many scores, which `name_some` works off.
"""

from dataclasses import dataclass

from sqlalchemy import func, select

from game.view import State
from models import GameRecord, Player, Score, db
from web.core.clock import now
from web.scores.saving import name_some, spellings_of
from web.store.blocked_names import refuse_if_blocked
from web.store.games import changing
from web.store.names import name_key
from web.store.players import lock_player


@dataclass(frozen=True)
class UsedName:
    name: str
    wins: int
    is_current: bool


def names_used(player: Player) -> list[UsedName]:
    """The current name first. Spellings that share a row in the tables are one name."""
    used = {name_key(player.name): UsedName(player.name, 0, True)} if player.name else {}
    counts = select(Score.name, func.count()).filter_by(player_id=player.id).group_by(Score.name)
    without_score = (
        select(GameRecord.name, func.count().filter(GameRecord.state == State.WON))
        .where(GameRecord.player_id == player.id, GameRecord.name.is_not(None))
        .group_by(GameRecord.name)
    )
    for name, wins in db.session.execute(counts.union_all(without_score)):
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
    if won:
        return won.name
    own = select(GameRecord.name).filter_by(id=game_id, player_id=player.id)
    return db.session.scalar(own) or player.name


def name_game(game_id: str, name: str) -> None:
    """Put the name that the sender has just taken on a finished game of theirs with no score.

    It has a transaction of its own, because a game is locked before its player.
    """
    with changing(game_id) as record:
        is_still_theirs = lock_player().name == name
        has_score = db.session.scalar(select(Score.id).filter_by(game_id=game_id))
        is_own_play = record.state.is_over and record.source.rules.is_played_here
        if is_still_theirs and is_own_play and not has_score:
            record.name = name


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
