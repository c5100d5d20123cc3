"""Blocks or removes a name, which takes it off every player, score, game and race member."""

import json
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from sqlalchemy import Update, delete, select, update

from game.errors import BadInput, NotAllowed, quote
from game.messages import msg
from models import AdminAction, BlockedName, GameRecord, Player, RaceMember, Score, db
from web.admin import action_log
from web.admin.action_log import ActionKind, Parts, is_among
from web.admin.search import list_stored_names
from web.database.transactions import insert_if_new, transaction
from web.queries.blocked_names import block_key, plain_spelling
from web.queries.player_names import is_same_name, name_key
from web.queries.races import rename_member
from web.scores.save_scores import change_scores

MAX_NAME_LENGTH = 240  # Older versions stored longer names than are allowed today.


def block_name(name: str) -> AdminAction:
    key = plain_spelling(name)
    if not (name and key) or len(name.strip()) > MAX_NAME_LENGTH or "\0" in key:
        raise BadInput(msg("Nobody can have the name %(name)s.", name=quote(name)))
    with transaction():
        if not insert_if_new(BlockedName, key=key):
            raise NotAllowed(msg("That name is blocked already."))
        spellings = find_spellings(key, block_key)
        # A name that someone has is kept only in their own rows, so it is deleted with them.
        unused = {} if spellings else {"name": name.strip()}
        action = action_log.add_action(ActionKind.BLOCK_NAME, None, key=key, **unused)
        for spelling in spellings:
            parts = _remove_from_members(spelling) + _remove_from_players(spelling)
            action_log.add_parts(action, parts)
    return action


def unblock_name(action: AdminAction) -> None:
    """Allow the name again, and give it back to whatever has not been renamed since."""
    details = action_log.load_details(action)
    db.session.execute(delete(BlockedName).filter_by(key=details.pop("key", None)))
    action.details = json.dumps(details)
    for part in db.session.scalars(action_log.select_parts(action)).all():
        taken = action_log.load_details(part)
        name = taken["name"]
        if "member" in taken:
            rename_member(taken["member"], taken["number"], name)
            continue
        games = update(GameRecord).where(is_among(GameRecord.id, taken.get("games", [])))
        db.session.execute(games.filter_by(name=None).values(name=name))
        if taken.get("was_current"):
            player = update(Player).filter_by(id=part.player_id, name=None)
            db.session.execute(player.values(name=name))
        is_unnamed = is_among(Score.id, taken["scores"]) & Score.name.is_(None)
        change_scores(update(Score).values(name=name), is_unnamed)


def remove_name(name: str, *, with_scores: bool) -> int:
    """Remove a name for good, in any letter case, and return how many scores had it."""
    with transaction():
        if not (name and (found := find_spellings(name, name_key))):
            raise BadInput(f"No player or score has the name {quote(name)}.")
        ids = db.session.scalars(select(Score.id).where(Score.name.in_(found))).all()
        for spelling in found:
            _remove_from_members(spelling)
            _remove_from_players(spelling)
        if with_scores:
            change_scores(delete(Score), is_among(Score.id, ids))
    return len(ids)


def find_spellings(name: str, key: Callable[[str], str]) -> list[str]:
    """Return the stored names that pass for this one. SQL can't tell that, so Python does."""
    return [each for each in list_stored_names() if is_same_name(each, name, key)]


def _remove_from_members(name: str) -> Parts:
    members = select(RaceMember).filter_by(name=name).order_by(RaceMember.race_code)
    return [
        (member.player_id, {"name": name, "member": member.id, "number": number})
        for member in db.session.scalars(members).all()
        if (number := rename_member(member.id, name))
    ]


def _remove_from_players(name: str) -> Parts:
    def unname(table: type[GameRecord | Player]) -> Update:
        return update(table).filter_by(name=name).values(name=None)

    taken = defaultdict[str, Any](lambda: {"name": name, "scores": [], "games": []})
    # Games must be locked before players. They are updated last, to catch any named meanwhile.
    db.session.execute(select(GameRecord.id).filter_by(name=name).with_for_update(key_share=True))
    for owner in db.session.scalars(unname(Player).returning(Player.id)):
        taken[owner]["was_current"] = True
    scores = change_scores(update(Score).values(name=None), Score.name == name)
    for score_id, owner in scores.items():
        taken[owner]["scores"].append(score_id)
    games = unname(GameRecord).returning(GameRecord.id, GameRecord.player_id)
    for game_id, owner in db.session.execute(games):
        taken[owner]["games"].append(game_id)
    return list(taken.items())
