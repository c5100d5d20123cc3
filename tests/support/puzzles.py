"""Makes and answers puzzles."""

from tests.support.player import get_game_id

# The 1 at 0,0 makes 1,0 a mine, so the 1 at 2,0 makes 3,0 safe. Of the last three, one is a mine.
BOARD, NEEDLESS_GUESS = ".*...*.", "reveal:0,0 reveal:2,0 reveal:5,0"


def start_puzzle(player, **fields):
    return player.submit("/puzzles", **fields)


def make_mistake(player):
    """Lose a game by a needless guess, and return the fields that make a puzzle of it."""
    game = player.start(board=BOARD, moves=NEEDLESS_GUESS)
    player.post(f"{game}/review")
    return {"game": get_game_id(game), "move": "3"}


def is_right_answer(player, puzzle, cell):
    return player.post(f"{puzzle}/answer", cell=cell).id("answer")["data-correct"] == "true"
