"""Working out a review in steps, and keeping each step's judgements."""

import json
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from sqlalchemy import select

from game.replay import Frame, Recording, Replay
from game.review import review
from game.solver.verdicts import Verdict
from models import JudgedMove, db
from web.core.db.transactions import insert_if_new, transaction
from web.core.render.charts import Chart, Point
from web.core.workers.pool import run_in_pool
from web.store.games import visible_game

STEP_SECONDS = 1.6
SECONDS_A_MOVE = 1.5


@dataclass(frozen=True)
class Review:
    frames: list[Frame]
    """The moves that opened something."""
    judged: dict[int, JudgedMove]

    @classmethod
    def so_far(cls, game_id: str, replay: Replay) -> "Review":
        saved = db.session.scalars(select(JudgedMove).filter_by(game_id=game_id))
        frames = [frame for frame in replay.frames if frame.progress is not None]
        return cls(frames, {judged.move: judged for judged in saved})

    @property
    def missing(self) -> set[int]:
        return {frame.number for frame in self.frames} - self.judged.keys()

    @property
    def counts(self) -> list[tuple[str, int]]:
        counts = Counter(judged.verdict for judged in self.judged.values())
        return [(verdict, counts[verdict]) for verdict in list(Verdict)[1:] if counts[verdict]]

    @property
    def chart(self) -> Chart:
        points = [
            Point(frame.ms / 1000, 100 * (frame.progress or 0), self.judged[frame.number].verdict)
            for frame in self.frames
        ]
        return Chart([Point(0, 0), *points], highest=100)


def judge(game_id: str, recording: Recording, moves: Collection[int]) -> None:
    """Judge as many of these moves as one step has time for."""
    found = run_in_pool(partial(review, recording, moves, SECONDS_A_MOVE), STEP_SECONDS)
    with transaction():
        visible_game(game_id, lock=True)  # Its player may have deleted it meanwhile.
        for move, judgement in found.items():
            insert_if_new(
                JudgedMove,
                game_id=game_id,
                move=move,
                verdict=str(judgement.verdict),
                odds=judgement.odds,
                best_odds=judgement.best_odds,
                reason=judgement.reason,
                marks=json.dumps(judgement.marks),
            )
