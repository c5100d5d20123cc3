from game.moves import parse_moves
from tests.support.boards import play_game
from tests.support.requirements import load_reference


def test_boards_give_their_bbbv():
    boards = load_reference("boards.jsonl")
    found = [play_game("/".join(board["rows"])).layout.bbbv for board in boards]
    assert found == [board["bbbv"] for board in boards]
    assert len(found) == 150


def test_real_games_end_as_recorded_on_their_last_move():
    games = load_reference("games.jsonl")
    assert len(games) == 44
    for recorded in games:
        *moves, last = (move for _, move in recorded["moves"])
        game = play_game("/".join(recorded["rows"]), " ".join(moves))
        assert not game.state.is_over
        game.play_all(parse_moves(last))
        assert (game.state, game.layout.bbbv) == (recorded["result"], recorded["bbbv"])
