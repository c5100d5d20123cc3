"""Moving scores between people and programs: one by the operator's word, or all by their pace."""

from flask import current_app
from sqlalchemy import ColumnElement, select, update

from game.errors import NotAllowed
from game.messages import msg
from game.sources import Unranked
from models import Action, GameRecord, Score, db
from web.admin import action_log
from web.admin.action_log import Kind, add_action, among, details_of
from web.database.transactions import transaction
from web.scores.bot_check import is_too_fast
from web.scores.save_scores import change_scores

_IS_UNJUDGED = ~Score.is_program & ~Score.is_settled


def move_score(score_id: int, *, to_programs: bool) -> Action:
    with transaction():
        score = action_log.find_score(score_id)
        was_settled = score.is_settled
        is_elsewhere = (Score.id == score_id) & (Score.is_program != to_programs)
        if not _list_as(is_elsewhere, is_program=to_programs, is_settled=True):
            raise NotAllowed(msg("That score is listed there already."))
        kind = Kind.TO_PROGRAMS if to_programs else Kind.TO_PEOPLE
        return add_action(kind, score.player_id, score=score_id, was_settled=was_settled)


def move_back(action: Action) -> None:
    score_id, was_settled = details_of(action)["score"], details_of(action)["was_settled"]
    for other in action_log.in_force(action.player_id, Kind.TO_PROGRAMS, Kind.TO_PEOPLE):
        if other.id > action.id and details_of(other)["score"] == score_id:
            raise NotAllowed(msg("That score has been moved again since. Undo that first."))
    _list_as(Score.id == score_id, is_program=action.kind == Kind.TO_PEOPLE, is_settled=was_settled)


def judge_scores() -> Action:
    """Judge the stored scores while holding no lock, and then move those that are too fast."""
    if not current_app.config["FAIR_PLAY"]:
        raise NotAllowed(msg("Nothing was judged, since fair play is turned off on this site."))
    wins = select(GameRecord).join(Score).where(_IS_UNJUDGED).execution_options(yield_per=1000)
    too_fast = [record.id for record in db.session.scalars(wins) if is_too_fast(record)]
    with transaction():
        action = add_action(Kind.JUDGE)
        chosen = among(Score.game_id, too_fast) & _IS_UNJUDGED
        moved = _list_as(chosen, is_program=True, is_settled=False)
        action_log.add_parts(action, [(owner, {"score": each}) for each, owner in moved.items()])
    return action


def unjudge(action: Action) -> None:
    """Move the judged scores back, except those on which the operator has ruled since."""
    ids = [details_of(part)["score"] for part in db.session.scalars(action_log.parts_of(action))]
    _list_as(among(Score.id, ids) & ~Score.is_settled, is_program=False, is_settled=False)


def _list_as(chosen: ColumnElement[bool], *, is_program: bool, is_settled: bool) -> dict[int, str]:
    games = update(GameRecord).where(GameRecord.id.in_(select(Score.game_id).where(chosen)))
    db.session.execute(games.values(unranked=Unranked.PROGRAM if is_program else None))
    move = update(Score).values(is_program=is_program, is_settled=is_settled)
    return change_scores(move, chosen)
