import pytest

from game.errors import BadInput
from game.layout import Layout
from game.moves import parse_moves
from game.variants import CLASSIC


def test_spaces_and_case_make_no_difference_to_moves():
    assert parse_moves("  Reveal: 3, 4\r\n\tFLAG:5,4 ") == parse_moves("reveal:3,4 flag:5,4")


@pytest.mark.parametrize(
    "move", ["dig:1,1", "reveal", "reveal:1", "reveal:a,b", "reveal:1,2,3", "flag:1," + "9" * 5000]
)
def test_a_malformed_move_is_refused_with_the_right_form(move):
    with pytest.raises(BadInput, match=r"is not a move.*reveal:3,4"):
        parse_moves(move)


@pytest.mark.parametrize(
    "board", ["*./..", "*.\n..\n", " * . \r\n . . \r\n\r\n", "*.\r..", "*./../"]
)
def test_a_board_can_be_typed_in_many_ways(board):
    assert str(Layout.parse(board, CLASSIC)) == "*./.."


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("*../..", "row 1 has 3 cells and row 2 has 2"),
        ("", "1 to 100 rows"),
        ("." * 101, "1 to 100 cells"),
        ("./" * 101, "1 to 100 rows"),
        ("**/**", "safe cell"),
        ("../.x", "Row 2 of the board holds “x”"),
        ("-./..", "classic variant allows only"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(board, cause):
    with pytest.raises(BadInput, match=cause):
        Layout.parse(board, CLASSIC)
