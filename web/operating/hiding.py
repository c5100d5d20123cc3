"""Keeping a score, all of a player's scores, or a player out of the tables."""

from sqlalchemy import ColumnElement, delete, func, select, tuple_

from game.errors import NotAllowed
from game.messages import msg
from models import Action, Player, Score, Standing, db
from web.core.db.transactions import transaction
from web.operating.actions import (
    BEGINNING,
    Kind,
    add_action,
    details_of,
    in_force,
    is_still_under_way,
    locked_score,
)
from web.scores.saving import SCORES_AT_ONCE, rebuild_standings
from web.store.players import locked


def hide_score(score_id: int) -> Action:
    with transaction():
        score = locked_score(score_id)
        if score.hidden_by:
            raise NotAllowed(msg("That score is hidden already."))
        action = add_action(Kind.HIDE_SCORE, score.player_id, score=score.id)
        score.hidden_by, action.progress = action.id, None
        rebuild_standings(score.player_id, [score.ranking])
    return action


def hide_player(score_id: int) -> Action:
    """All the scores that this one's player has so far."""
    with transaction():
        owner = locked_score(score_id).player_id
        shown = select(func.max(Score.id)).filter_by(player_id=owner, hidden_by=None)
        if db.session.scalar(shown) is None:
            raise NotAllowed(msg("All of that player’s scores are hidden already."))
        last = db.session.scalar(select(func.max(Score.id)).filter_by(player_id=owner))
        return add_action(Kind.HIDE_PLAYER, owner, score=score_id, last=last)


def hide_some(action: Action) -> str | None:
    with transaction():
        if not (locked(str(action.player_id)) and is_still_under_way(action)):
            return None
        is_due = Score.hidden_by.is_(None) & (Score.id <= details_of(action)["last"])
        scores = _some(action, is_due)
        for score in scores:
            score.hidden_by = action.id
        return _rebuild(scores)


def show_some(action: Action) -> str | None:
    """A score stays hidden if another action hides all of its player's."""
    with transaction():
        if not locked(owner := str(action.player_id)):
            return None
        others = {each.id: details_of(each)["last"] for each in in_force(owner, Kind.HIDE_PLAYER)}
        scores = _some(action, Score.hidden_by == action.id)
        for score in scores:
            score.hidden_by = next((by for by, last in others.items() if score.id <= last), None)
        return _rebuild(scores)


def block_player(score_id: int) -> Action:
    """This score's player. Their later wins stay out of the tables too."""
    with transaction():
        owner = locked_score(score_id).player_id
        player = db.session.get_one(Player, owner, populate_existing=True)
        if player.is_blocked:
            raise NotAllowed(msg("That player is blocked already."))
        player.is_blocked = True
        return add_action(Kind.BLOCK_PLAYER, player.id, score=score_id)


def unblock_player(action: Action) -> None:
    """After a merge, a player can be under two blocks."""
    player = db.session.get_one(Player, action.player_id, populate_existing=True)
    player.is_blocked = any(each is not action for each in in_force(player.id, Kind.BLOCK_PLAYER))


def drop_some_standings(action: Action) -> str | None:
    with transaction():
        if not (locked(str(action.player_id)) and is_still_under_way(action)):
            return None
        key = Standing.player_id, Standing.ranking, Standing.period, Standing.name_key
        some = select(*key).filter_by(player_id=action.player_id).limit(SCORES_AT_ONCE)
        dropped = db.session.connection().execute(delete(Standing).where(tuple_(*key).in_(some)))
        return BEGINNING if dropped.rowcount == SCORES_AT_ONCE else None


def restore_some_standings(action: Action) -> str | None:
    """One table at a time."""
    later = select(func.min(Score.ranking)).where(Score.ranking > action.progress)
    ranking = db.session.scalar(later.where(Score.player_id == action.player_id))
    with transaction():
        if ranking and locked(owner := str(action.player_id)):
            rebuild_standings(owner, [ranking])
    return ranking


def _some(action: Action, is_due: ColumnElement[bool]) -> list[Score]:
    """Of one name and table."""
    due = select(Score).where(Score.player_id == action.player_id, is_due)
    due = due.execution_options(populate_existing=True)
    if (first := db.session.scalar(due.limit(1))) is None:
        return []
    alike = due.filter_by(name=first.name, ranking=first.ranking)
    return list(db.session.scalars(alike.limit(SCORES_AT_ONCE)))


def _rebuild(scores: list[Score]) -> str | None:
    if not scores:
        return None
    rebuild_standings(scores[0].player_id, [scores[0].ranking])
    return BEGINNING
