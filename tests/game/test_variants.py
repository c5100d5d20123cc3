import re

import pytest

from game.grid import Neighbourhood
from game.layout import Layout
from game.levels import LEVELS
from game.moves import parse_moves
from game.rules import Game
from game.variants import VARIANTS, Variant
from tests.support.boards import draw_game, play_game
from tests.support.requirements import ROOT

# fmt: off


@pytest.mark.parametrize(("variant", "mines"), [
    ("classic", [(10, 0), (25, 0), (40, 0), (99, 0)]),
    ("knight", [(10, 0), (25, 0), (40, 0), (99, 0)]),
    ("negative", [(5, 5), (13, 12), (16, 16), (28, 28)]),
    ("knight-negative", [(5, 5), (13, 12), (20, 20), (50, 49)]),
])
def test_the_mines_of_each_level(variant, mines):
    names = "beginner", "intermediate", "advanced", "expert"
    assert [LEVELS[name].settings(VARIANTS[variant]).mines for name in names] == mines


def test_a_knight_cascade_leaps():
    assert draw_game(play_game("*../.../...", "reveal:1,0", "knight")) == ["?..",
                                                                           ".?1",
                                                                           ".1."]


def test_mines_that_cancel_show_a_zero_that_neither_cascades_nor_chords():
    game = play_game("*.-/.../...", "reveal:1,0 chord:1,0", "negative")
    assert draw_game(game) == ["?0?", "???", "???"]


@pytest.mark.parametrize(("board", "moves", "opens"), [
    ("*.-/.../*.-", "reveal:1,0 flag:0,0 negative-flag:2,0", False),
    ("*.-/.../*..", "reveal:1,0 flag:0,0 negative-flag:2,0", True),  # One sign is used up.
    ("*.-/.../*.-", "reveal:1,0 flag:0,0 negative-flag:2,0 reveal:0,1 reveal:2,1", True),
])
def test_a_chord_needs_no_room_for_a_hidden_pair(board, moves, opens):
    assert play_game(board, f"{moves} chord:1,0", "negative").is_open(4) == opens


def test_each_sign_has_its_own_flags():
    game = play_game("*.-/.../...", "flag:0,2 flag:1,2 negative-flag:2,2", "negative")
    assert (draw_game(game)[2], game.flags_left) == ("F?N", (0, 0))
    assert draw_game(play_game("*..", "negative-flag:0,0")) == ["???"]


def test_every_mine_shows_its_true_sign_at_the_end():
    assert draw_game(play_game("*.-", "negative-flag:0,0 reveal:1,0", "negative")) == ["F0N"]
    lost = play_game("*--.-", "negative-flag:0,0 negative-flag:1,0 reveal:4,0", "negative")
    assert draw_game(lost) == ["*N-u#"]


def test_numbers_run_down_to_minus_eight():
    assert str(play_game("---/-.-/---", "reveal:1,1", "negative").view()[4].name) == "minus 8"


def test_a_new_neighbourhood_takes_a_few_lines():
    cross = Variant("cross", "Cross", "Only four cells count.", Neighbourhood.from_offsets((1, 0)))
    game = Game.from_layout(Layout.parse("*../.../..*", cross))
    game.play_all(parse_moves("reveal:1,1"))
    assert draw_game(game) == ["?1?",
                               "1.1",
                               "?1?"]


def test_no_rule_depends_on_a_variants_name():
    naming = re.compile(r"""["'](knight|classic|negative|knight-negative)["']|KNIGHT|\.name ==""")
    # A lesson on a variant is content, and has to say which.
    sources = (path for path in (ROOT / "game").rglob("*.py") if path.parent.name != "lessons")
    # A level may give a variant its own number of mines, and stored tables have fixed names.
    naming_them = {path.name for path in sources if naming.search(path.read_text("utf-8"))}
    assert naming_them == {"variants.py", "levels.py", "rankings.py"}
