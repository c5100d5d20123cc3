"""Works out a score's pace and luck. That is slow, so the page asks for one score at a time."""

from sqlalchemy import select

from game.review import find_moves_to_judge
from models import GameRecord, ReviewedMove, Score, db
from web.queries.games import find_game, load_recording
from web.replay.luck import compute_survival_chance
from web.replay.reviews import judge_moves
from web.scores.bot_check import Evidence, gather_evidence

MAX_MOVES = 8000  # A longer game can't be reviewed in one request, so it gets no figures.


def get_pace_and_luck(score: Score) -> tuple[Evidence | None, float | None]:
    """Return the game's pace, and the chance of surviving its guesses once it is reviewed."""
    record = _find_reviewable_game(score)
    return (gather_evidence(record), compute_survival_chance(record)) if record else (None, None)


def review_more_moves(score: Score) -> None:
    if record := _find_reviewable_game(score):
        recording = load_recording(record)
        judged = db.session.scalars(select(ReviewedMove.move).filter_by(game_id=record.id))
        if missing := set(find_moves_to_judge(recording)) - set(judged):
            judge_moves(record.id, recording, missing)


def _find_reviewable_game(score: Score) -> GameRecord | None:
    record = find_game(score.game_id)
    return record if record and not record.is_pruned and record.moves <= MAX_MOVES else None
