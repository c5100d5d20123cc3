"""A score's pace and luck. They take a replay and a review, so a page asks for them one by one."""

from dataclasses import dataclass

from sqlalchemy import select

from game.review import moves_to_judge
from models import GameRecord, JudgedMove, Score, db
from web.replay.luck import survival
from web.replay.reviews import judge
from web.scores.judging import Evidence, evidence
from web.store.games import find, recording_of

MOST_MOVES = 8000
"""A longer game can't be gone through in one request. Its replay reviews it in parts."""


@dataclass(frozen=True)
class Findings:
    pace: Evidence | None = None
    chance: float | None = None
    """Of surviving its guesses."""

    @property
    def is_pending(self) -> bool:
        return self.pace is not None and self.chance is None


def findings_of(score: Score) -> Findings:
    record = _game(score)
    return Findings(evidence(record), survival(record)) if record else Findings()


def review_further(score: Score) -> None:
    if record := _game(score):
        recording = recording_of(record)
        judged = db.session.scalars(select(JudgedMove.move).filter_by(game_id=record.id))
        if missing := set(moves_to_judge(recording)) - set(judged):
            judge(record.id, recording, missing)


def _game(score: Score) -> GameRecord | None:
    record = find(score.game_id)
    return record if record and not record.is_pruned and record.moves <= MOST_MOVES else None
