"""Reads and changes the names on a player's scores and games. Lock the player before a change."""

from dataclasses import dataclass

from sqlalchemy import func, select, update

from game.view import State
from models import GameRecord, Player, Score, db
from web.clock import now
from web.queries.blocked_names import refuse_if_blocked
from web.queries.player_names import name_key
from web.scores.save_scores import change_scores


@dataclass(frozen=True)
class UsedName:
    name: str
    wins: int
    is_current: bool


def list_used_names(player: Player) -> list[UsedName]:
    """Return the player's names, the current one first. Spellings of one name are merged."""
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
    return sorted(used.values(), key=lambda one: (not one.is_current, one.name.casefold()))


def count_wins(player_id: str, name: str | None, besides: str = "", most: int | None = None) -> int:
    """Count the wins under exactly this name, up to `most`, leaving out the game `besides`."""
    wins = select(Score.id).filter_by(player_id=player_id, name=name)
    is_among = db.session.scalar(wins.filter_by(game_id=besides)) is not None
    counted = wins.limit(most and most + is_among).subquery()
    return db.session.execute(select(func.count()).select_from(counted)).scalar_one() - is_among


def get_name_for_game(player: Player, game_id: str) -> str | None:
    """Return the name on the player's game, or else the player's current name."""
    won = db.session.scalar(select(Score).filter_by(game_id=game_id, player_id=player.id))
    if won:
        return won.name
    own = select(GameRecord.name).filter_by(id=game_id, player_id=player.id)
    return db.session.scalar(own) or player.name


def save_name(player: Player, name: str, game: GameRecord | None, *, takes_unnamed: bool) -> None:
    """Use the name for `game` and later games, and with `takes_unnamed` for anonymous scores too.

    Other scores keep their name, since they may be those of someone who shares the browser.
    """
    refuse_if_blocked(name)
    if name != player.name:
        player.name, player.named_at = name, now()
    renaming, is_theirs = update(Score).values(name=name), Score.player_id == player.id
    if takes_unnamed:
        change_scores(renaming, is_theirs, Score.name.is_(None))
    if game and game.state.is_over and game.source.rules.is_played_here:
        has_score = change_scores(renaming, is_theirs, Score.game_id == game.id)
        if not has_score:
            game.name = name


def replace_name(player: Player, old: str, new: str | None) -> bool:
    """Correct or remove a name everywhere, and return whether the player had used it.

    Call `lock_players_and_games` first.
    """
    on_scores = select(Score.name).filter_by(player_id=player.id)
    on_games = select(GameRecord.name).filter_by(player_id=player.id)
    used = {player.name, *db.session.scalars(on_scores.union(on_games))}
    # Names are compared here, since the databases disagree on letter case beyond ASCII.
    spellings = [name for name in used if name and name_key(name) == name_key(old)]
    if not spellings:
        return False
    if new:
        refuse_if_blocked(new)
        player.named_at = now()
    if player.name in spellings:
        player.name = new
    renaming = update(Score).values(name=new)
    change_scores(renaming, Score.player_id == player.id, Score.name.in_(spellings))
    games = update(GameRecord).filter_by(player_id=player.id).where(GameRecord.name.in_(spellings))
    db.session.execute(games.values(name=new))
    return True
