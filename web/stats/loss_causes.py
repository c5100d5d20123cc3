"""Whether a loss was bad luck or a mistake, by the verdict on its last move."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import case, select

from game.solver.losses import Loss, is_poor_guess
from game.solver.verdicts import Verdict
from models import GameRecord, ReviewedMove, db

_GUESSES = Verdict.FIRST.value, Verdict.FORCED_GUESS.value


class Cause(StrEnum):
    LUCK = "luck"
    MISTAKE = "mistake"
    UNKNOWN = "unknown"


class LossCauses(NamedTuple):
    losses: int
    """This includes the losses that have not been reviewed."""
    luck: int
    mistakes: int
    unknown: int

    @property
    def reviewed(self) -> int:
        return self.luck + self.mistakes + self.unknown


def count_loss_causes(game_ids: Sequence[str]) -> LossCauses:
    judged = ReviewedMove
    # The explanation is loaded only for guesses, since a blunder's can be long and is not needed.
    explanation = case((judged.verdict.in_(_GUESSES), judged.explanation))
    last_moves = (
        select(judged.verdict, judged.odds, judged.best_odds, explanation)
        .add_columns(judged.win, judged.best_win)
        .join_from(GameRecord, judged)
        .where(GameRecord.id.in_(game_ids), judged.move == GameRecord.moves)
    )
    found = Counter(classify_loss(*row) for row in db.session.execute(last_moves))
    return LossCauses(len(game_ids), found[Cause.LUCK], found[Cause.MISTAKE], found[Cause.UNKNOWN])


def classify_loss(
    verdict: str,
    odds: float | None,
    best: float | None,
    explanation: str | None,
    win: float | None = None,
    best_win: float | None = None,
) -> Cause:
    """Return the cause of a loss. It must agree with the words in `_loss_explanation.html`."""
    if verdict == Verdict.UNKNOWN:
        return Cause.UNKNOWN
    if verdict not in _GUESSES:
        return Cause.MISTAKE
    if explanation:
        loss = Loss.from_json(explanation)
        if loss.start is not None or loss.wrong_flags:
            return Cause.MISTAKE
        odds, best = loss.odds, loss.better_odds
    if odds is None and verdict != Verdict.FIRST:
        return Cause.UNKNOWN
    return Cause.MISTAKE if best == 0 or is_poor_guess(odds, best, win, best_win) else Cause.LUCK
