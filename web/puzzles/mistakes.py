"""The blunders and needless guesses in a player's reviewed games, which are offered as puzzles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Row, Select, Subquery, and_, func, or_, select
from sqlalchemy.orm import aliased

from game.solver.proof_data import Proof, StepKind
from game.solver.verdicts import Verdict
from game.sources import Source
from game.view import State
from models import GameRecord, PuzzleRecord, ReviewedMove, db
from web.clock import now
from web.identity import player_id
from web.queries.games import PLAYED_HERE
from web.queries.listed_level import LISTED_LEVEL

GAMES_A_PAGE = 200
"""A page lists the mistakes of this many games, so a long history doesn't slow it down."""
PROOFS_READ = 50

LESSONS = {
    "one-number": (),
    "one-two": (StepKind.SHARES, StepKind.BOTH_ADD_UP),
    "known-mines": (StepKind.SHARES_MORE,),
    "corners-and-holes": (StepKind.SEARCH,),
    "counting": (
        *(StepKind.ALL_FOUND, StepKind.ALL_POSITIVE_FOUND, StepKind.ALL_NEGATIVE_FOUND),
        *(StepKind.SEARCH_AND_COUNT, StepKind.NEEDED_MINES, StepKind.ROOM_FOR_MINES),
    ),
}
"""This maps lessons, easiest first, to the proof steps they teach. The first covers all others."""


_MistakeRows = Select[str, int, str, int, str, str]


@dataclass(frozen=True)
class Mistakes:
    unsolved: Sequence[Row[str, int, str, int, str, str]]
    """Each row has a game id, move, verdict, time, level and variant. The newest comes first."""
    total: int
    """This counts all unsolved mistakes in the page's games, also those that are not listed."""
    lesson: str | None
    """This is the slug of the lesson that teaches what the player missed most often."""
    has_older_games: bool


def find_mistakes(most: int, page: int = 1) -> Mistakes:
    mistakes = _select_mistakes(page)
    unsolved = db.session.execute(_without_solved(mistakes)).all()
    proofs = db.session.scalars(mistakes.with_only_columns(ReviewedMove.proof).limit(PROOFS_READ))
    missed = Counter(_choose_lesson(Proof.from_json(proof)) for proof in proofs if proof)
    del missed[None]
    return Mistakes(
        unsolved[:most],
        len(unsolved),
        max(LESSONS, key=missed.__getitem__) if missed else None,
        db.session.scalar(_select_own_games().offset(page * GAMES_A_PAGE).limit(1)) is not None,
    )


def has_unsolved_mistakes() -> bool:
    unsolved = _without_solved(_select_mistakes(page=1))
    return db.session.scalar(unsolved.order_by(None).limit(1)) is not None


def _select_own_games() -> Select[str, int, str, str]:
    return (
        select(GameRecord.id, GameRecord.created_at, LISTED_LEVEL, GameRecord.variant)
        .where(GameRecord.player_id == player_id(), PLAYED_HERE)
        .order_by(GameRecord.created_at.desc())
    )


def _select_mistakes(page: int) -> _MistakeRows:
    paged = _select_own_games().offset((page - 1) * GAMES_A_PAGE).limit(GAMES_A_PAGE)
    sourced = paged.add_columns(
        GameRecord.source, GameRecord.state, GameRecord.secret_until, GameRecord.layout
    )
    games = sourced.subquery()
    move = ReviewedMove.game_id, ReviewedMove.move, ReviewedMove.verdict
    return (
        select(*move, games.c.created_at, games.c.level, games.c.variant)
        .join_from(games, ReviewedMove, ReviewedMove.game_id == games.c.id)
        .where(ReviewedMove.verdict.in_([Verdict.BLUNDER.value, Verdict.NEEDLESS_GUESS.value]))
        # A move with no proof of a safe cell would make a puzzle with no answer.
        .where(or_(ReviewedMove.proof.is_not(None), ReviewedMove.reason != ""))
        # A lost daily board stays secret until its day is over, so it gives no puzzle until then.
        .where(or_(games.c.state == State.WON, func.coalesce(games.c.secret_until, 0) <= now()))
        .where(~_is_inherited(games, sourced.subquery()), ~_is_from_an_import(games))
        .order_by(games.c.created_at.desc(), ReviewedMove.game_id, ReviewedMove.move.desc())
    )


def _without_solved(mistakes: _MistakeRows) -> _MistakeRows:
    solved = select(PuzzleRecord.id).where(
        PuzzleRecord.game_id == ReviewedMove.game_id,
        PuzzleRecord.move == ReviewedMove.move,
        PuzzleRecord.solved_at.is_not(None),
    )
    return mistakes.where(~solved.exists())


def _is_inherited(games: Subquery, others: Subquery) -> ColumnElement[bool]:
    """Match a retry's mistakes that it copied from an earlier game, which already lists them."""
    same = aliased(ReviewedMove)
    earlier = select(same.move).where(
        others.c.created_at < games.c.created_at,
        same.game_id == others.c.id,
        same.move == ReviewedMove.move,
        same.proof == ReviewedMove.proof,
        others.c.layout == games.c.layout,
    )
    return and_(games.c.source == Source.RETRY, earlier.correlate(games, ReviewedMove).exists())


def _is_from_an_import(games: Subquery) -> ColumnElement[bool]:
    """Match a retry's mistakes that it copied from an imported game, which may be anyone's."""
    imported = aliased(GameRecord)
    original = select(imported.id).where(
        imported.player_id == player_id(),
        imported.source == Source.IMPORT,
        imported.created_at <= games.c.created_at,
        imported.moves > ReviewedMove.move,
        imported.layout == games.c.layout,
    )
    return and_(games.c.source == Source.RETRY, original.correlate(games, ReviewedMove).exists())


def _choose_lesson(proof: Proof) -> str | None:
    """Return the slug of the lesson that teaches the proof's hardest step."""
    kinds = {step.why for step in proof.steps}
    fitting = [lesson for lesson, taught in LESSONS.items() if not taught or kinds & set(taught)]
    return fitting[-1] if kinds else None
