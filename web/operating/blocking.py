"""Blocking a name, which also takes it off every player, score, game and member of a race."""

from sqlalchemy import delete, select

from game.errors import BadInput, NotAllowed, quoted
from game.messages import msg
from models import Action, BlockedName, GameRecord, Player, RaceMember, Score, db
from web.core.db.transactions import insert_if_new, transaction
from web.operating.actions import (
    Kind,
    add_action,
    add_part,
    details_of,
    is_still_under_way,
    parts_of,
)
from web.scores.saving import rename_scores, some_scores
from web.store.blocked_names import block_key
from web.store.game_names import lock_unnamed_games, names_on_games, rename_some_games, set_name
from web.store.players import locked
from web.store.races import member_names, replace_name

PLAYERS_AT_ONCE, CHANGED_AT_ONCE = 2000, 5
LONGEST_NAME = 240
"""In code points. An older version may have stored a name that would be refused today."""


def block_name(name: str) -> Action:
    key = block_key(name)
    if not (name and key) or len(name.strip()) > LONGEST_NAME or "\0" in key:
        raise BadInput(msg("Nobody can have the name %(name)s.", name=quoted(name)))
    with transaction():
        if not insert_if_new(BlockedName, key=key):
            raise NotAllowed(msg("That name is blocked already."))
        return add_action(Kind.BLOCK_NAME, key=key)


def unblock_name(action: Action) -> None:
    """From here on only the action's parts know the name, and they go with their players."""
    db.session.execute(delete(BlockedName).filter_by(key=details_of(action)["key"]))
    action.details = "{}"


def take_off_some(action: Action) -> str | None:
    """Goes through the players in order. Names are compared here, as no database can do it."""
    after, key = action.progress or "", details_of(action)["key"]
    later = select(Player.id, Player.name, Player.naming).where(Player.id > after)
    players = db.session.execute(later.order_by(Player.id).limit(PLAYERS_AT_ONCE)).all()
    if not players:
        return None
    on_scores = select(Score.player_id, Score.name).distinct()
    theirs = on_scores.where(Score.player_id > after, Score.player_id <= players[-1].id)
    on_games = names_on_games().where(
        GameRecord.player_id > after, GameRecord.player_id <= players[-1].id
    )
    found = {
        owner: name
        for owner, *names in (*players, *db.session.execute(theirs.union(on_games)))
        for name in names
        if name and block_key(name) == key
    }
    for owner in list(found)[:CHANGED_AT_ONCE]:
        _take_off(action, owner, found[owner])
    owner_id = RaceMember.player_id
    in_races = db.session.execute(member_names(owner_id > after, owner_id <= players[-1].id))
    members = [member for member in in_races if block_key(member.name) == key]
    for member in members[:CHANGED_AT_ONCE]:
        _take_off_member(action, *member)
    return after if found or members else players[-1].id


def give_back_some(action: Action) -> str | None:
    """A player, score or game that has got another name meanwhile keeps it."""
    part = db.session.scalar(parts_of(action).where(Action.id > int(action.progress or 0)).limit(1))
    if part is None:
        return None
    taken = details_of(part)
    if "member" in taken:
        with transaction():
            if not db.session.get(BlockedName, block_key(taken["name"])):
                replace_name(taken["member"], taken["number"], taken["name"])
        return str(part.id)
    with transaction():
        unnamed_games = lock_unnamed_games(taken.get("games", []))
        player = locked(str(part.player_id))
        is_blocked_again = db.session.get(BlockedName, block_key(taken["name"]))
        if player and not player.is_deleted and not is_blocked_again:
            if taken["was_current"] and player.name is None:
                player.name = taken["name"]
            unnamed = select(Score).where(Score.id.in_(taken["scores"]), Score.name.is_(None))
            if scores := db.session.scalars(unnamed).all():
                rename_scores(scores, taken["name"])
            set_name(unnamed_games, taken["name"])
    return str(part.id)


def _take_off_member(action: Action, member_id: str, owner: str, name: str) -> None:
    # The player is kept and not locked: whoever holds the race may wait for one of their moves.
    kept = select(Player.id).filter_by(id=owner).with_for_update(read=True, key_share=True)
    with transaction():
        is_due = db.session.scalar(kept) and is_still_under_way(action)
        if is_due and (number := replace_name(member_id, name)):
            add_part(action, owner, name=name, member=member_id, number=number)


def _take_off(action: Action, owner: str, name: str) -> None:
    with transaction():
        player = locked(owner)
        if not (player and is_still_under_way(action)):
            return
        if was_current := player.name == name:
            player.name = None
        if player.naming == name:
            player.naming = player.naming_from = None
        if scores := some_scores(owner, name):
            rename_scores(scores, None)
        ids = [score.id for score in scores]
        games = rename_some_games(owner, name, None)
        add_part(action, owner, name=name, scores=ids, games=games, was_current=was_current)
