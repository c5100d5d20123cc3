from sqlalchemy import select, update

from game.lessons.lesson import Lesson
from models import LessonProgress, db
from web.database.transactions import insert_if_new, transaction
from web.identity import player_id
from web.queries.players import ensure_player


def count_solved_steps() -> dict[str, int]:
    own = select(LessonProgress.lesson, LessonProgress.solved).filter_by(player_id=player_id())
    return {row.lesson: row.solved for row in db.session.execute(own)}


def save_solved_step(lesson: Lesson, step: int) -> None:
    """Save the step as solved if it is the next one. Repeating or skipping changes nothing."""
    key = {"player_id": player_id(), "lesson": lesson.slug}
    with transaction():
        ensure_player(player_id())
        insert_if_new(LessonProgress, **key, solved=0)
        onward = update(LessonProgress).filter_by(**key, solved=step - 1).values(solved=step)
        db.session.execute(onward)
