"""Undoing any action, removing scores for good, and passing what needs no further look."""

from sqlalchemy import delete, update

from game.errors import BadInput, NotAllowed
from game.messages import msg
from models import Action, Player, Score, db
from web.core.clock import now
from web.core.db.transactions import transaction
from web.operating import blocking, hiding, moving
from web.operating.actions import Kind, among, find_action, locked_score
from web.scores.saving import change_scores

_UNDO = {
    Kind.HIDE_SCORE: hiding.show_again,
    Kind.HIDE_PLAYER: hiding.show_again,
    Kind.TO_PROGRAMS: moving.move_back,
    Kind.TO_PEOPLE: moving.move_back,
    Kind.BLOCK_PLAYER: hiding.unblock_player,
    Kind.BLOCK_NAME: blocking.unblock_name,
    Kind.JUDGE: moving.unjudge,
}


def undo(action_id: int) -> Action:
    with transaction():
        action = find_action(action_id, lock=True)
        if action.undone_at:
            raise NotAllowed(msg("That has been undone already."))
        action.undone_at = now()
        _UNDO[Kind(action.kind)](action)
    return action


def remove_scores(ids: set[int]) -> None:
    with transaction():
        removed = change_scores(delete(Score), among(Score.id, ids))
        if unknown := ids - removed.keys():
            raise BadInput(f"There is no score with the id {min(unknown)}. None was removed.")


def pass_score(score_id: int) -> None:
    with transaction():
        locked_score(score_id).is_notable = False


def pass_name(name: str) -> None:
    if "\0" not in name:  # PostgreSQL refuses such text, and no name holds it.
        with transaction():
            db.session.execute(update(Player).filter_by(name=name).values(named_at=None))
