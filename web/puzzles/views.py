from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeVar

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from game.errors import BadInput, NotAllowed
from game.messages import Message, msg
from game.moves import parse_position
from game.puzzles.check_answer import Answer, find_easiest_answer, judge_answer
from game.puzzles.generator import make_puzzle, make_puzzle_from_game
from game.puzzles.grades import Grade
from game.puzzles.puzzle import Puzzle
from game.solver.budget import Budget, OutOfBudget
from game.solver.position import Position
from game.solver.proof_data import Proof
from game.solver.proof_steps import explain
from game.symbols import CLOSED
from models import PuzzleRecord
from web.form_fields import read_int, read_optional_int
from web.htmx import is_htmx, page_or_fragment, see_other
from web.level_fields import read_variant
from web.puzzles import queries
from web.puzzles.mistakes import find_mistakes, has_unsolved_mistakes
from web.queries.games import get_own_game, load_recording
from web.rate_limits import limit_new_games
from web.rendering.cells import CellNote
from web.rendering.proof_steps import step_notes
from web.solver_pool import run_in_pool

SOLVER_SECONDS = 2.4
MAX_PAGES = 100_000
TOO_HARD = msg("The position was too hard to work out in time.")

T = TypeVar("T")

blueprint = Blueprint("puzzles", __name__, url_prefix="/puzzles")
blueprint.add_app_template_global(find_mistakes)
blueprint.add_app_template_global(has_unsolved_mistakes)
blueprint.add_app_template_global(queries.get_learner)


@blueprint.post("")
@limit_new_games
def start() -> ResponseReturnValue:
    game_id = request.form.get("game", "").strip().lower()
    if not game_id and request.form.get("move", "").strip():
        raise BadInput(msg("A move needs its game. Send the game’s id in the field “game”."))
    puzzle_id = _create_puzzle_from_game(game_id) if game_id else _create_new_puzzle()
    return see_other(url_for(".show", puzzle_id=puzzle_id))


@blueprint.get("")
def index() -> ResponseReturnValue:
    return see_other(url_for("lessons.show", _anchor="puzzles"))


@blueprint.get("/mistakes")
def mistakes() -> str:
    page = read_optional_int(request.args, "page", range(1, MAX_PAGES + 1)) or 1
    return page_or_fragment("puzzles/mistakes.html", "puzzles/_mistakes.html", page=page, most=30)


@blueprint.get("/<puzzle_id>")
def show(puzzle_id: str) -> str:
    return _render(queries.get_own_puzzle(puzzle_id))


@blueprint.post("/<puzzle_id>/answer")
def answer(puzzle_id: str) -> str:
    view = _load(queries.get_own_puzzle(puzzle_id)).view
    cell = view.grid.cell(*parse_position(request.form.get("cell", "")))
    if view.symbols[cell] not in CLOSED:
        raise BadInput(msg("That cell is open already. Choose a covered one."))
    too_hard = msg("That cell is too hard to work out in time. Try another.")
    found = _solve(partial(judge_answer, view, cell), too_hard)
    return _render(queries.record_try(puzzle_id, is_right=found.is_correct), found)


@blueprint.get("/<puzzle_id>/solution")
def show_solution(puzzle_id: str) -> ResponseReturnValue:
    """Show an answer that was asked for before. Only a POST gives the puzzle up."""
    record = queries.get_own_puzzle(puzzle_id)
    if not record.is_answer_shown:
        return see_other(url_for(".show", puzzle_id=puzzle_id))
    found = _solve(partial(find_easiest_answer, _load(record).view), TOO_HARD)
    return _render(record, found, gave_up=True)


@blueprint.post("/<puzzle_id>/solution")
def solution(puzzle_id: str) -> str:
    """Show the answer. That counts as a miss, and the puzzle can no longer be solved."""
    view = _load(queries.get_own_puzzle(puzzle_id)).view
    found = _solve(partial(find_easiest_answer, view), TOO_HARD)
    record = queries.record_try(puzzle_id, is_right=False, shows_answer=True)
    return _render(record, found, gave_up=True)


def _create_new_puzzle() -> str:
    variant = read_variant(request.form)
    grade = read_optional_int(request.form, "grade", range(1, len(Grade) + 1))
    task = partial(make_puzzle, variant, Grade(grade or queries.get_learner().grade), Random())
    not_found = msg("No such puzzle was found in time. Try again, or choose another grade.")
    return queries.save_puzzle(_solve(task, not_found))


def _create_puzzle_from_game(game_id: str) -> str:
    game = get_own_game(game_id)
    load_recording(game, until=0)  # This refuses a game that is unfinished or pruned.
    move = read_int(request.form, "move", range(1, game.moves + 1))
    queries.drop_if_shown_long_ago(game_id, move)
    if earlier := queries.find_puzzle_id(game_id, move):
        return earlier
    recording = load_recording(game, until=move)
    puzzle = _solve(partial(make_puzzle_from_game, recording, game.settings.variant), TOO_HARD)
    if not puzzle:
        raise NotAllowed(msg("No cell was provably safe before that move, so it makes no puzzle."))
    return queries.save_puzzle(puzzle, game_id, move)


def _solve(task: Callable[[Budget], T], if_out_of_time: Message) -> T:
    try:
        return run_in_pool(task, SOLVER_SECONDS)
    except OutOfBudget:
        raise NotAllowed(if_out_of_time) from None


def _load(record: PuzzleRecord) -> Puzzle:
    return Puzzle.from_json(record.position, record.grade)


def _render(record: PuzzleRecord, found: Answer | None = None, *, gave_up: bool = False) -> str:
    puzzle = _load(record)
    view = puzzle.view
    context: dict[str, object] = {"record": record, "puzzle": puzzle, "answer": found, "notes": {}}
    context |= {"view": found.draw_on(view) if found else view}
    context |= {"oob": bool(found) and is_htmx(), "gave_up": gave_up}
    game = record.game_id and get_own_game(record.game_id)
    context["is_from_secret_board"] = game and game.is_on_todays_board
    if found and found.is_correct:
        proof = Proof.from_steps(found.steps, Position(view))._replace(about=found.cell)
        explanation = explain(proof, view.grid)
        context |= {"explanation": explanation, "notes": step_notes(explanation)}
    elif found:
        context["notes"] = {found.cell: CellNote(label="A")}
    return page_or_fragment("puzzles/puzzle.html", "puzzles/_puzzle.html", **context)
