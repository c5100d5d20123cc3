"""The course and its lessons. Each request carries all moves so far, so no game is stored."""

from flask import Blueprint, abort, render_template, request

from game.errors import BadInput, quote
from game.lessons.check_move import Attempt, Feedback, FeedbackKind
from game.lessons.course import LESSONS
from game.lessons.lesson import Goal, Lesson
from game.messages import msg
from game.moves import Action, Move, parse_moves, parse_position
from game.solver.proof_steps import explain
from web.form_fields import read_choice, read_int, read_optional_int
from web.htmx import is_htmx, page_or_fragment
from web.lessons.board_marks import build_lesson_notes
from web.lessons.progress import count_solved_steps, save_solved_step
from web.rendering.proof_steps import step_notes

blueprint = Blueprint("lessons", __name__)

MAX_MOVES = 400


@blueprint.get("/learn")
def show() -> str:
    solved, lessons = count_solved_steps(), LESSONS.values()
    left = (each for each in lessons if solved.get(each.slug, 0) < len(each.exercises))
    return render_template(
        "lessons/page.html", lessons=lessons, solved=solved, up_next=next(left, None)
    )


@blueprint.get("/learn/<slug>")
def lesson(slug: str) -> str:
    """Show the step that is asked for, or else the first unsolved one, or else the first."""
    found = _get_lesson_or_404(slug)
    step = read_optional_int(request.args, "step", _steps(found))
    if step is None:
        step = count_solved_steps().get(found.slug, 0) % len(found.exercises) + 1
    return _render(found, step, Attempt(found.exercises[step - 1]))


@blueprint.post("/learn/<slug>")
def try_move(slug: str) -> str:
    found = _get_lesson_or_404(slug)
    step = read_int(request.form, "step", _steps(found))
    played = parse_moves(request.form.get("played", ""))
    if len(played) > MAX_MOVES:
        raise BadInput(msg("That is too many moves for one position. Reload the lesson to go on."))
    attempt = Attempt(found.exercises[step - 1], played)
    action = read_choice(request.form, "action", {a.value: a for a in Action}, Action.REVEAL)
    move = Move(action, *parse_position(request.form.get("cell", "")))
    if attempt.game.is_open(attempt.game.grid.cell(move.x, move.y)):
        action = Action.CHORD
    verdict = attempt.judge(move)
    if verdict.kind is FeedbackKind.SOLVED:
        save_solved_step(found, step)
        if attempt.exercise.goal is Goal.FOLLOW:
            return _render(found, step + 1, Attempt(found.exercises[step]))
    return _render(found, step, attempt, verdict, action)


def _get_lesson_or_404(slug: str) -> Lesson:
    found = LESSONS.get(slug.strip().lower())
    return found or abort(404, msg("There is no lesson called %(name)s.", name=quote(slug)))


def _steps(lesson: Lesson) -> range:
    return range(1, len(lesson.exercises) + 1)


def _render(
    lesson: Lesson,
    step: int,
    attempt: Attempt,
    verdict: Feedback | None = None,
    action: Action | None = None,
) -> str:
    later = list(LESSONS.values())[list(LESSONS).index(lesson.slug) + 1 :]
    view = attempt.game.view()
    explanation = explain(verdict.proof, view.grid) if verdict and verdict.proof else None
    return page_or_fragment(
        "lessons/lesson.html",
        "lessons/_lesson.html",
        lesson=lesson,
        next_lesson=later[0] if later else None,
        step=step,
        exercise=attempt.exercise,
        view=view,
        played=attempt.played,
        verdict=verdict,
        action=action,
        notes=step_notes(explanation) if explanation else build_lesson_notes(attempt, verdict),
        explanation=explanation,
        oob=is_htmx() and request.method == "POST",
    )
