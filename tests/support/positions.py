"""Makes positions and budgets for the solver's tests."""

from itertools import count

from game.formats.position_text import PositionText
from game.moves import Action, Move
from game.solver.analysis import Analysis
from game.solver.budget import UNLIMITED, Budget
from game.solver.deductions import Reasoning
from game.solver.position import Position
from game.variants import VARIANTS
from tests.support.boards import play_game


def step_budget(most):
    """Return a budget that counts checks instead of seconds, so that tests are repeatable."""
    return Budget(count().__next__, most)


def draw_position(rows, mines, variant="classic"):
    """Return the view of a position that is written as on the analysis board."""
    return PositionText.parse(rows).to_view(VARIANTS[variant], VARIANTS[variant].split_mines(mines))


def analyse(view, budget=UNLIMITED):
    return Analysis(Reasoning(Position(view)), budget)


def random_game(random, variant, width, height, mines, opened):
    """Return a game with some open cells and stray flags, and its rows. It may be over."""
    letters = [random.choice("*-" if "negative" in variant else "*") for _ in range(mines)]
    letters += "." * (width * height - mines)
    random.shuffle(letters)
    rows = ["".join(letters[y * width : (y + 1) * width]) for y in range(height)]
    game = play_game("/".join(rows), variant=variant)
    for cell in random.sample(range(len(letters)), random.choice((0, 0, 2))):
        game.play(Move(Action.FLAG, *game.grid.xy(cell)))
    for cell in random.sample([cell for cell, c in enumerate(letters) if c == "."], opened):
        game.play(Move(Action.REVEAL, *game.grid.xy(cell)))
    return game, rows
