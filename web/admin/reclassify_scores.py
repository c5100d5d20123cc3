"""Moves scores between the people's and the programs' tables, by hand or by their pace."""

from flask import current_app
from sqlalchemy import ColumnElement, select, update

from game.errors import NotAllowed
from game.messages import msg
from game.sources import Unranked
from models import AdminAction, GameRecord, Score, db
from web.admin import action_log
from web.admin.action_log import ActionKind, add_action, is_among, load_details
from web.database.transactions import transaction
from web.scores.bot_check import is_too_fast
from web.scores.save_scores import change_scores

_IS_UNJUDGED = ~Score.is_program & ~Score.is_settled


def move_score(score_id: int, *, to_programs: bool) -> AdminAction:
    with transaction():
        score = action_log.find_score(score_id)
        was_settled = score.is_settled
        is_elsewhere = (Score.id == score_id) & (Score.is_program != to_programs)
        if not _move(is_elsewhere, is_program=to_programs, is_settled=True):
            raise NotAllowed(msg("That score is listed there already."))
        kind = ActionKind.TO_PROGRAMS if to_programs else ActionKind.TO_PEOPLE
        return add_action(kind, score.player_id, score=score_id, was_settled=was_settled)


def undo_move(action: AdminAction) -> None:
    score_id, was_settled = load_details(action)["score"], load_details(action)["was_settled"]
    kinds = ActionKind.TO_PROGRAMS, ActionKind.TO_PEOPLE
    for other in action_log.find_active_actions(action.player_id, *kinds):
        if other.id > action.id and load_details(other)["score"] == score_id:
            raise NotAllowed(msg("That score has been moved again since. Undo that first."))
    was_program = action.kind == ActionKind.TO_PEOPLE
    _move(Score.id == score_id, is_program=was_program, is_settled=was_settled)


def judge_scores() -> AdminAction:
    """Move the stored scores that are too fast for a person. The slow check holds no lock."""
    if not current_app.config["FAIR_PLAY"]:
        raise NotAllowed(msg("Nothing was judged, since fair play is turned off on this site."))
    wins = select(GameRecord).join(Score).where(_IS_UNJUDGED).execution_options(yield_per=1000)
    too_fast = [record.id for record in db.session.scalars(wins) if is_too_fast(record)]
    with transaction():
        action = add_action(ActionKind.JUDGE)
        chosen = is_among(Score.game_id, too_fast) & _IS_UNJUDGED
        moved = _move(chosen, is_program=True, is_settled=False)
        action_log.add_parts(action, [(owner, {"score": each}) for each, owner in moved.items()])
    return action


def undo_judging(action: AdminAction) -> None:
    """Move the judged scores back, except those that the operator has moved by hand since."""
    parts = db.session.scalars(action_log.select_parts(action))
    ids = [load_details(part)["score"] for part in parts]
    _move(is_among(Score.id, ids) & ~Score.is_settled, is_program=False, is_settled=False)


def _move(chosen: ColumnElement[bool], *, is_program: bool, is_settled: bool) -> dict[int, str]:
    games = update(GameRecord).where(GameRecord.id.in_(select(Score.game_id).where(chosen)))
    db.session.execute(games.values(unranked=Unranked.PROGRAM if is_program else None))
    move = update(Score).values(is_program=is_program, is_settled=is_settled)
    return change_scores(move, chosen)
