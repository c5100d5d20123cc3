import pytest

from game.errors import BadInput
from game.levels import LEVELS
from game.moves import parse_moves
from game.rules import Game, NeedsLayout
from tests.support.boards import draw_game, play_game

# fmt: off


def test_flags_alone_never_win_or_start_the_game():
    assert play_game("*../.../...", "flag:0,0").state == "ready"


def test_a_flagged_mine_cannot_be_revealed():
    assert draw_game(play_game("*../.../...", "flag:0,0 reveal:0,0")) == ["F??", "???", "???"]


def test_a_cascade_leaves_a_flag_alone():
    game = play_game("*..../...../.....", "flag:3,1 reveal:4,2")
    assert game.state == "playing"
    assert draw_game(game) == ["?1...",
                               "11.F.",
                               "....."]


def test_a_chord_on_a_blank_opens_what_a_flag_held_back():
    moves = "flag:3,1 reveal:4,2 unmark:3,1"
    assert draw_game(play_game("*..../...../.....", moves))[1] == "11.?."
    assert play_game("*..../...../.....", f"{moves} chord:4,1").state == "won"


@pytest.mark.parametrize("flags", ["flag:0,0", "flag:0,0 flag:2,0 flag:1,1"])
def test_a_chord_needs_exactly_as_many_flags_as_its_number(flags):
    before = play_game("*.*/.../..*", f"reveal:1,0 {flags}")
    assert draw_game(play_game("*.*/.../..*", f"reveal:1,0 {flags} chord:1,0")) == draw_game(before)


def test_a_chord_with_a_wrong_flag_loses_and_shows_the_board():
    game = play_game("..*/.../*..", "reveal:1,1 flag:2,0 flag:0,0 chord:1,1")
    assert game.state == "lost"
    assert draw_game(game) == ["x1F",
                               "121",
                               "#1."]


def test_a_chord_that_hits_a_mine_loses_however_many_cells_are_open():
    assert play_game(".*/..", "reveal:0,0 reveal:0,1 flag:1,1 chord:0,0").state == "lost"


def test_a_loss_shows_the_other_mines_and_the_unopened_numbers():
    game = play_game("*.*/.../...", "reveal:1,0 reveal:0,0")
    assert draw_game(game) == ["#2*", "uuu", "uuu"]
    assert [game.view()[cell].number for cell in (3, 4, 6)] == [1, 2, None]


def test_there_are_as_many_flags_as_mines():
    game = play_game("*../.../...", "flag:1,1 flag:2,2")
    assert draw_game(game) == ["???", "?F?", "???"]
    assert (game.flags_left.positive, game.moves) == (0, 2)


def test_a_number_that_a_chord_opens_does_not_cascade():
    game = play_game("*..*./....*/*..*.", "reveal:1,0 flag:0,0 chord:1,0")
    assert draw_game(game) == ["F11??",
                               "222??",
                               "?????"]


def test_a_question_mark_is_only_a_note():
    game = play_game("*..../...../.....", "flag:3,1 question:3,1 question:0,0")
    assert (draw_game(game)[1], game.flags_left.positive) == ("???Q?", 1)
    game.play_all(parse_moves("reveal:4,2"))
    assert game.state == "won"


def test_a_win_flags_the_mines_and_empties_the_counter():
    game = play_game("*../.../...", "reveal:2,2")
    assert draw_game(game) == ["F1.", "11.", "..."]
    assert game.view().flags_left == (0, 0)


def test_moves_after_the_end_are_ignored():
    game = play_game("*../.../...", "reveal:2,2 reveal:0,0 flag:0,0")
    assert (game.state, game.moves) == ("won", 1)


def test_the_largest_board_opens_in_one_reveal():
    assert play_game("/".join(["*" + "." * 99] + ["." * 100] * 99), "reveal:99,99").state == "won"


@pytest.mark.parametrize("cell", ["-1,0", "9,0", "0,9", "0,-1"])
def test_one_move_off_the_board_keeps_all_from_being_played(cell):
    game = play_game("/".join(["*........"] * 9))
    with pytest.raises(BadInput, match="x runs from 0 to 8"):
        game.play_all(parse_moves(f"flag:0,0 reveal:{cell}"))
    assert game.moves == 0


def test_a_game_with_a_full_log_can_still_be_finished():
    game = play_game("*../*..", "flag:1,0 " * 120)
    game.play_all(parse_moves("flag:0,0 question:0,0 chord:2,0 reveal:1,0 unmark:0,1"))
    assert game.moves == 120
    game.play_all(parse_moves("unmark:1,0 reveal:2,0"))
    assert (game.state, game.moves) == ("won", 122)


def test_the_first_reveal_asks_for_a_layout():
    settings = LEVELS["beginner"].settings()
    game = Game.without_layout(settings.grid, settings.mines)
    with pytest.raises(NeedsLayout) as need:
        game.play_all(parse_moves("flag:0,0 reveal:0,0 chord:1,1 reveal:4,0"))
    assert need.value.cell == 4


def test_after_a_loss_only_finished_openings_count_as_cleared():
    game = play_game("..*.*../..*.*..", "reveal:0,0 reveal:3,0 flag:6,1 reveal:6,0 reveal:2,0")
    assert (game.layout.bbbv_cleared(game.is_open), game.layout.bbbv) == (2, 4)
