"""Hides scores from the high-score tables, and blocks players from entering them."""

from sqlalchemy import ColumnElement, func, select, update

from game.errors import NotAllowed
from game.messages import msg
from models import AdminAction, Player, Score, db
from web.admin import action_log
from web.admin.action_log import ActionKind, add_action, load_details, lock_score
from web.clock import now
from web.database.transactions import transaction
from web.scores.save_scores import change_scores, rebuild_standings


def hide_score(score_id: int) -> AdminAction:
    with transaction():
        score = lock_score(score_id)
        if score.hidden_by:
            raise NotAllowed(msg("That score is hidden already."))
        action = add_action(ActionKind.HIDE_SCORE, score.player_id, score=score.id)
        change_scores(update(Score).values(hidden_by=action.id), Score.id == score.id)
    return action


def hide_player(score_id: int) -> AdminAction:
    """Hide every score that this score's player has so far."""
    with transaction():
        owner = lock_score(score_id).player_id
        last = db.session.scalar(select(func.max(Score.id)).filter_by(player_id=owner))
        action = add_action(ActionKind.HIDE_PLAYER, owner, score=score_id, last=last)
        is_shown = (Score.player_id == owner) & Score.hidden_by.is_(None)
        if not change_scores(update(Score).values(hidden_by=action.id), is_shown):
            raise NotAllowed(msg("All of that player’s scores are hidden already."))
    return action


def unhide_scores(action: AdminAction) -> None:
    """Show what an action hid, unless another action hides all of that player's scores."""
    is_hidden = Score.hidden_by == action.id
    _cover_by_other_actions(action, is_hidden)
    change_scores(update(Score).values(hidden_by=None), is_hidden)


def show_score(score_id: int) -> AdminAction:
    """Bring back one score, even if it was hidden along with the rest of its player's."""
    with transaction():
        hidden_by = action_log.find_score(score_id).hidden_by
        # The action is locked before the player, as it is when it is undone.
        action = action_log.find_action(hidden_by, lock=True) if hidden_by else None
        score = lock_score(score_id)
        if action is None or score.hidden_by != action.id:
            raise NotAllowed(msg("That has been undone already."))
        if action.kind == ActionKind.HIDE_SCORE:
            action.undone_at = now()
        else:
            action = add_action(ActionKind.SHOW_SCORE, score.player_id, score=score.id)
        change_scores(update(Score).values(hidden_by=None), Score.id == score.id)
    return action


def hide_again(action: AdminAction) -> None:
    """Undo `show_score`, if the rest of the player's scores are still hidden."""
    is_shown = (Score.id == load_details(action)["score"]) & Score.hidden_by.is_(None)
    _cover_by_other_actions(action, is_shown)


def _cover_by_other_actions(action: AdminAction, chosen: ColumnElement[bool]) -> None:
    for other in action_log.find_active_actions(action.player_id, ActionKind.HIDE_PLAYER):
        is_covered = Score.id <= load_details(other)["last"]
        change_scores(update(Score).values(hidden_by=other.id), chosen & is_covered)


def block_player(score_id: int) -> AdminAction:
    """Keep this score's player out of the high-score tables, including their future wins."""
    with transaction():
        owner = lock_score(score_id).player_id
        if db.session.get_one(Player, owner).is_blocked:
            raise NotAllowed(msg("That player is blocked already."))
        _set_blocked(owner, is_blocked=True)
        return add_action(ActionKind.BLOCK_PLAYER, owner, score=score_id)


def unblock_player(action: AdminAction) -> None:
    # A player who was merged from two can have two blocks.
    other_blocks = action_log.find_active_actions(action.player_id, ActionKind.BLOCK_PLAYER)
    _set_blocked(str(action.player_id), is_blocked=bool(other_blocks))


def _set_blocked(owner: str, *, is_blocked: bool) -> None:
    db.session.execute(update(Player).filter_by(id=owner).values(is_blocked=is_blocked))
    rebuild_standings(owner)
