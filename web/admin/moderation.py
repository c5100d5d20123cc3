"""Undoes logged actions, removes scores for good, and approves new scores and names."""

from sqlalchemy import delete, update

from game.errors import BadInput, NotAllowed
from game.messages import msg
from models import AdminAction, Player, RaceMember, Score, db
from web.admin import block_names, hide_scores, reclassify_scores
from web.admin.action_log import ActionKind, find_action, is_among, lock_score
from web.clock import now
from web.database.transactions import transaction
from web.scores.save_scores import change_scores

_UNDO = {
    ActionKind.HIDE_SCORE: hide_scores.unhide_scores,
    ActionKind.HIDE_PLAYER: hide_scores.unhide_scores,
    ActionKind.SHOW_SCORE: hide_scores.hide_again,
    ActionKind.TO_PROGRAMS: reclassify_scores.undo_move,
    ActionKind.TO_PEOPLE: reclassify_scores.undo_move,
    ActionKind.BLOCK_PLAYER: hide_scores.unblock_player,
    ActionKind.BLOCK_NAME: block_names.unblock_name,
    ActionKind.JUDGE: reclassify_scores.undo_judging,
}


def undo(action_id: int) -> AdminAction:
    with transaction():
        action = find_action(action_id, lock=True)
        if action.undone_at:
            raise NotAllowed(msg("That has been undone already."))
        action.undone_at = now()
        _UNDO[ActionKind(action.kind)](action)
    return action


def remove_scores(ids: set[int]) -> None:
    with transaction():
        removed = change_scores(delete(Score), is_among(Score.id, ids))
        if unknown := ids - removed.keys():
            raise BadInput(f"There is no score with the id {min(unknown)}. None was removed.")


def approve_score(score_id: int) -> None:
    with transaction():
        lock_score(score_id).is_notable = False


def approve_name(name: str) -> None:
    if "\0" not in name:  # PostgreSQL refuses such text, and no name holds it.
        for table in Player, RaceMember:
            with transaction():  # Each has its own, so there is no order of locks to keep.
                db.session.execute(update(table).filter_by(name=name).values(named_at=None))
