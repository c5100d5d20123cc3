"""Moving scores between people and programs: one by the operator's word, or all by their pace."""

from flask import current_app
from sqlalchemy import select

from game.errors import NotAllowed
from game.messages import msg
from game.sources import Unranked
from models import Action, Score, db
from web.core.db.transactions import transaction
from web.operating.actions import (
    Kind,
    add_action,
    add_part,
    details_of,
    find_score,
    in_force,
    is_still_under_way,
    parts_of,
    score_if_there,
)
from web.scores.judging import is_too_fast
from web.scores.saving import rebuild_standings
from web.store import games
from web.store.players import locked

SCORES_JUDGED_AT_ONCE = 50


def move_score(score_id: int, *, to_programs: bool) -> Action:
    with transaction():
        score = _locked_with_game(score_id) or find_score(score_id)
        if score.is_program == to_programs:
            raise NotAllowed(msg("That score is listed there already."))
        kind = Kind.TO_PROGRAMS if to_programs else Kind.TO_PEOPLE
        action = add_action(kind, score.player_id, score=score.id, was_settled=score.is_settled)
        score.is_settled, action.progress = True, None
        _list_as(score, is_program=to_programs)
    return action


def refuse_if_moved_since(action: Action) -> None:
    for other in in_force(str(action.player_id), Kind.TO_PROGRAMS, Kind.TO_PEOPLE):
        if other.id > action.id and details_of(other)["score"] == details_of(action)["score"]:
            raise NotAllowed(msg("That score has been moved again since. Undo that first."))


def move_back(action: Action) -> None:
    before = details_of(action)
    with transaction():
        if (score := _locked_with_game(before["score"])) and is_still_under_way(action):
            score.is_settled = before["was_settled"]
            _list_as(score, is_program=action.kind == Kind.TO_PEOPLE)


def judge_scores() -> Action:
    if not current_app.config["FAIR_PLAY"]:
        raise NotAllowed(msg("Nothing was judged, since fair play is turned off on this site."))
    with transaction():
        return add_action(Kind.JUDGE)


def judge_some(action: Action) -> str | None:
    """Holds no lock while it judges, and stops at the first score that it moves."""
    due = select(Score.id, Score.game_id).filter_by(is_program=False, is_settled=False)
    later = due.where(Score.id > int(action.progress or 0)).order_by(Score.id)
    scores = db.session.execute(later.limit(SCORES_JUDGED_AT_ONCE)).all()
    for score_id, game_id in scores:
        if (record := games.find(game_id)) and is_too_fast(record):
            with transaction():
                score = _locked_with_game(score_id)
                is_due = score and not (score.is_settled or score.is_program)
                if score and is_due and is_still_under_way(action):
                    _list_as(score, is_program=True)
                    add_part(action, score.player_id, score=score.id)
            return str(score_id)
    return str(scores[-1].id) if scores else None


def unjudge_some(action: Action) -> str | None:
    """A score on which the operator has ruled since stays where it is."""
    part = db.session.scalar(parts_of(action).where(Action.id > int(action.progress or 0)).limit(1))
    if part is None:
        return None
    with transaction():
        if (score := _locked_with_game(details_of(part)["score"])) and not score.is_settled:
            _list_as(score, is_program=False)
    return str(part.id)


def _locked_with_game(score_id: int) -> Score | None:
    score = score_if_there(score_id)
    if score and games.find(score.game_id, lock=True) and locked(score.player_id):
        return score_if_there(score_id)
    return None


def _list_as(score: Score, *, is_program: bool) -> None:
    if record := games.find(score.game_id):
        record.unranked = Unranked.PROGRAM if is_program else None
    score.is_program = is_program
    rebuild_standings(score.player_id, [score.ranking])
