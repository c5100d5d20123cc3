"""A game's review: the solver judges its moves a few at a time, and the verdicts are stored."""

import json
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from sqlalchemy import select, update

from game.grid import Grid
from game.replay import Frame, Recording, Replay
from game.review import review_moves
from game.solver.losses import Loss
from game.solver.proof_data import Proof
from game.solver.proof_steps import Explanation, explain
from game.solver.sentences import describe_advice, shorten_for_storage
from game.solver.verdicts import Judgement, Verdict
from game.view import State
from models import GameRecord, ReviewedMove, db
from web.database.transactions import insert_if_new, transaction
from web.i18n import ENGLISH, get_language, translate
from web.queries.games import get_game_for_analysis
from web.rendering.charts import Chart, Point
from web.replay.luck import Luck
from web.solver_pool import run_in_pool

STEP_SECONDS = 1.6
SECONDS_A_MOVE = 1.5
PART_MOVES = 250
SMALL_BOARD_CELLS, SMALL_BOARD_PART_MOVES = 480, 2000
"""A review is shown in parts. Up to Expert's size, few moves need judging, so a part is longer."""
MAX_PROOF_LENGTH = 4000
"""A proof whose JSON has more characters than this is given in words, and not drawn."""


@dataclass(frozen=True)
class Review:
    """One part of a game's review: the moves after `start`, up to `end`."""

    game_id: str
    start: int
    end: int
    frames: list[Frame]
    """Only moves that opened a cell are listed, since no others get a verdict."""
    judged: dict[int, ReviewedMove]

    @classmethod
    def load(cls, record: GameRecord, replay: Replay, after: int) -> "Review":
        """Load the part with move `after` + 1, or else the last part, with its stored verdicts."""
        size = SMALL_BOARD_PART_MOVES if len(record.cells) <= SMALL_BOARD_CELLS else PART_MOVES
        start = max(0, min(after, record.moves - 1)) // size * size
        end = min(start + size, record.moves)
        frames = [frame for frame in replay.frames[start:end] if frame.progress is not None]
        saved = select(ReviewedMove).filter_by(game_id=record.id)
        rows = db.session.scalars(saved.where(ReviewedMove.move.between(start + 1, end)))
        judged = {row.move: row for row in rows if _is_readable(row)}
        return cls(record.id, start, end, frames, judged)

    def explain_move(self, move: int, grid: Grid) -> str:
        """Return a sentence on why the move's cell was a mine, or else why another was safe."""
        judged = self.judged[move]
        if judged.explanation and (proof := Loss.from_json(judged.explanation).proof):
            return translate(describe_advice(proof, grid))
        if judged.reason and get_language() is ENGLISH:
            return judged.reason
        proof = Proof.from_json(judged.proof) if judged.proof else None
        return "" if proof is None else translate(describe_advice(proof, grid))

    def explain_guesses(self, grid: Grid) -> dict[int, Explanation]:
        """Return the proofs for the needless guesses that were survived, by move."""
        explanations = {}
        for judged in self.judged.values():
            if not judged.proof or judged.explanation or len(judged.proof) > MAX_PROOF_LENGTH:
                continue
            if (proof := Proof.from_json(judged.proof)).steps:
                marks = json.loads(judged.marks).items()
                numbers = [int(cell) for cell, mark in marks if mark == "reason"]
                explanations[judged.move] = explain(proof, grid, numbers)
        return explanations

    def marks(self, move: int) -> str:
        marks = self.judged[move].marks
        return marks if len(marks) <= MAX_PROOF_LENGTH else "{}"

    @property
    def missing(self) -> set[int]:
        return {frame.number for frame in self.frames} - self.judged.keys()

    def find_moves_to_judge(self, record: GameRecord) -> set[int]:
        """Return the moves with no verdict, and the losing move if it has no explanation yet."""
        last = self.judged.get(record.moves)
        is_unexplained = record.state is State.LOST and last and last.explanation is None
        return self.missing | ({record.moves} if is_unexplained else set())

    @property
    def counts(self) -> list[tuple[str, int]]:
        counts = Counter(judged.verdict for judged in self.judged.values())
        return [(verdict, counts[verdict]) for verdict in list(Verdict)[1:] if counts[verdict]]

    @property
    def luck(self) -> Luck:
        return Luck.from_moves(self.judged.values())

    @property
    def luck_of_all_parts(self) -> Luck:
        return Luck.from_game(self.game_id)

    @property
    def chart(self) -> Chart:
        points = [
            Point(frame.ms / 1000, 100 * (frame.progress or 0), self.judged[frame.number].verdict)
            for frame in self.frames
        ]
        return Chart([Point(0, 0), *points], highest=100)


def judge_moves(game_id: str, recording: Recording, moves: Collection[int]) -> None:
    """Judge as many of these moves as `STEP_SECONDS` allows, and store the verdicts."""
    found = run_in_pool(partial(review_moves, recording, moves, SECONDS_A_MOVE), STEP_SECONDS)
    proofs = {move: shorten_for_storage(each.proof) for move, each in found.items() if each.proof}
    losses = {move: each.loss.to_json() for move, each in found.items() if each.loss}
    with transaction():
        # This gives a 404 if the player deleted the game while the solver was working.
        get_game_for_analysis(game_id, lock=True)
        in_words = select(ReviewedMove.move, ReviewedMove.marks).where(
            ReviewedMove.game_id == game_id, ReviewedMove.reason != "", ReviewedMove.proof.is_(None)
        )
        for move, marks in db.session.execute(in_words).all():
            if move in found:
                _add_proof(game_id, move, marks, found[move])
        for move, judgement in found.items():
            insert_if_new(
                ReviewedMove,
                game_id=game_id,
                move=move,
                verdict=str(judgement.verdict),
                odds=judgement.odds,
                best_odds=judgement.best_odds,
                win=judgement.win,
                best_win=judgement.best_win,
                reason="",
                proof=proofs[move].to_json() if move in proofs else None,
                marks=json.dumps(judgement.marks),
            )
        for move, loss in losses.items():  # An older row may have a verdict but no explanation.
            row = update(ReviewedMove).filter_by(game_id=game_id, move=move, explanation=None)
            chances = {"win": found[move].win, "best_win": found[move].best_win}
            db.session.execute(row.values(explanation=loss, **chances))


def _is_readable(judged: ReviewedMove) -> bool:
    """Return False if the reason is stored only as English text and the reader needs another."""
    return not judged.reason or judged.proof is not None or get_language() is ENGLISH


def _add_proof(game_id: str, move: int, marks: str, again: Judgement) -> None:
    """Add a proof to an older verdict. Store an empty one if it is about other safe cells."""
    safe = {int(cell) for cell, mark in json.loads(marks).items() if mark == "safe"}
    fits = any(again.marks.get(cell) == "safe" for cell in safe)
    proof = shorten_for_storage(again.proof) if again.proof and fits else Proof()
    row = update(ReviewedMove).filter_by(game_id=game_id, move=move)
    db.session.execute(row.values(proof=proof.to_json()))
