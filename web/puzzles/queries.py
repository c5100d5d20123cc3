import secrets

from flask import abort
from sqlalchemy import delete, select

from game.puzzles.progress import Progress
from game.puzzles.puzzle import Puzzle
from models import PuzzleProgress, PuzzleRecord, db
from web.clock import DAY_MS, now
from web.database.transactions import insert_if_new, transaction
from web.i18n import _
from web.identity import check_player_unchanged, player_id
from web.queries.games import get_own_game
from web.queries.players import ensure_player, lock_current_player


def get_own_puzzle(puzzle_id: str, *, lock: bool = False) -> PuzzleRecord:
    found = select(PuzzleRecord).filter_by(id=puzzle_id, player_id=player_id())
    found = found.execution_options(populate_existing=True)
    found = found.with_for_update() if lock else found
    # The id is checked first, because PostgreSQL raises an error for text with a NUL in it.
    row = db.session.scalar(found) if puzzle_id.isalnum() else None
    if not row:
        check_player_unchanged()  # A merge may just have moved the puzzle to another player.
        abort(404, _("There is no such puzzle of yours. It may have been cleared away."))
    return row


def find_puzzle_id(game_id: str, move: int) -> str | None:
    return db.session.scalar(select(PuzzleRecord.id).filter_by(game_id=game_id, move=move))


def drop_if_shown_long_ago(game_id: str, move: int) -> None:
    """Let a mistake be asked as a new puzzle a day after its answer was shown.

    Otherwise it could never leave the list of unsolved ones.
    """
    shown = delete(PuzzleRecord).filter_by(game_id=game_id, move=move, is_answer_shown=True)
    with transaction():
        db.session.execute(shown.where(PuzzleRecord.created_at <= now() - DAY_MS))


def save_puzzle(puzzle: Puzzle, game_id: str | None = None, move: int | None = None) -> str:
    """Save a puzzle and return its id. If the game's move already has a puzzle, return its id."""
    puzzle_id, position = secrets.token_hex(12), puzzle.to_json()
    with transaction():
        if game_id and move:
            get_own_game(game_id, lock=True).load()  # This refuses a deleted or pruned game.
            if earlier := find_puzzle_id(game_id, move):
                return earlier
        ensure_player(player_id())
        insert_if_new(
            PuzzleRecord,
            id=puzzle_id,
            player_id=player_id(),
            created_at=now(),
            game_id=game_id,
            move=move,
            position=position,
            grade=int(puzzle.grade),
            tries=0,
        )
    return puzzle_id


def record_try(puzzle_id: str, *, is_right: bool, shows_answer: bool = False) -> PuzzleRecord:
    """Count an answer. Only the first try at a generated puzzle changes the streak and grade."""
    with transaction():
        lock_current_player()
        record = get_own_puzzle(puzzle_id, lock=True)
        if record.solved_at is not None:
            return record
        learner = get_learner()
        db.session.add(learner)
        if not record.tries and not record.game_id:
            before = Progress(learner.grade, learner.run, learner.streak, learner.longest_streak)
            after = before.after_first_try(record.grade, is_right=is_right)
            learner.grade, learner.run, learner.streak, learner.longest_streak = after
        record.tries += 1
        if shows_answer:
            record.is_answer_shown, record.created_at = True, now()
        elif is_right and not record.is_answer_shown:
            record.solved_at = now()
            learner.solved += 1
    return record


def get_learner() -> PuzzleProgress:
    """Return the visitor's grade and streak, or an unsaved beginner's if they have tried none."""
    saved = db.session.get(PuzzleProgress, player_id(), populate_existing=True)
    return saved or PuzzleProgress(player_id=player_id(), solved=0, **Progress()._asdict())
