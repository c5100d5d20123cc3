import random

import pytest

from game.errors import BadInput, NotAllowed
from game.formats import clicks_to_moves, evf, mbf
from game.formats.file_types import FileType, detect_file_type
from game.formats.mouse_events import Event, events_to_clicks
from game.layout import Layout
from game.moves import Action, Move
from game.replay import Recording
from game.rules import Game
from game.symbols import FLAG, OPEN
from game.variants import CLASSIC
from tests.support.boards import draw_game
from tests.support.replay_files import (
    BOARD,
    WIN,
    analyse_with_toollib,
    evf_file,
    needs_toollib,
    parse_events,
)


def layout(board):
    return Layout.parse(board, CLASSIC)


def imported(board, script):
    return clicks_to_moves.import_clicks(
        layout(board), events_to_clicks(map(Event._make, parse_events(script)))
    )


def moves_in(game):
    return " ".join(moves for _, moves in game.recording.batches)


def there_and_back(recording):
    return clicks_to_moves.import_clicks(
        recording.layout, events_to_clicks(evf.read_mouse_events(evf.write(recording, "Test")))
    )


@pytest.mark.parametrize(
    ("script", "clicks"),
    [
        ("lc lr", "LEFT"),
        ("rc rr", "RIGHT"),
        ("lc rc lr rr", "BOTH"),
        ("lc rc rr lr", "BOTH"),
        ("lc cc rr lr lc lr", "BOTH LEFT"),
        ("rc lc lr lc lr rr", "RIGHT BOTH BOTH"),
        ("lc rc rr rc rr lr", "BOTH BOTH"),
        ("mc mr m m", "BOTH BOTH"),
        ("l l r r pf", "LEFT RIGHT RIGHT"),
        ("lr rr mv rc rc", "RIGHT"),
    ],
)
def test_presses_and_releases_make_clicks(script, clicks):
    found = events_to_clicks(Event(0, name, 0, 0) for name in script.split())
    assert " ".join(click.button.name for click in found) == clicks


def test_the_clock_starts_with_the_first_reveal():
    game = imported(BOARD, f"5 right 4,2; 20 both 1,1; {WIN}")
    assert game.recording.batches[:2] == [(0, "flag:4,2 chord:1,1 reveal:0,2"), (250, "flag:0,0")]
    assert (game.end.state, game.ms) == ("won", 2500)


def test_a_clock_that_steps_back_stands_still():
    game = imported("*.*./****", "50 left 1,0; 90 right 0,0; 70 left 3,0")
    assert game.recording.batches == [(0, "reveal:1,0"), (40, "flag:0,0 reveal:3,0")]


def test_wasted_clicks_count_but_not_those_off_the_board_or_after_the_end():
    game = imported(
        "*..*", "0 left 1,0; 1 left 1,0; 2 right 1,0; 3 left 4,1; 4 left 0,0; 5 left 2,0"
    )
    assert moves_in(game) == "reveal:1,0 reveal:1,0 flag:1,0 reveal:0,0"
    assert game.ms == 4


def test_a_chord_that_begins_with_the_right_button_is_one_move():
    game = imported("*..*", "0 left 1,0; 1 rc 0,0; 1 rr 0,0; 2 rc 1,0; 3 lc 1,0; 4 lr 1,0")
    assert moves_in(game) == "reveal:1,0 flag:0,0 chord:1,0"


def test_a_chord_gets_the_flag_that_we_had_run_out_of():
    flags = "1 right 3,0; 1 right 5,0; 2 right 0,0"
    game = imported("*..*..", f"0 left 1,0; {flags}; 3 both 1,0; 4 right 5,0; 5 left 5,0")
    assert "flag:0,0 unmark:5,0 flag:0,0 chord:1,0" in moves_in(game)
    assert game.end.state == "won"


def test_a_flag_is_moved_to_hold_a_cascade_back():
    game = imported("*.......", "0 right 7,0; 0 right 4,0; 0 left 2,0; 9 left 4,0; 10 left 0,0")
    assert (
        moves_in(game) == "flag:7,0 flag:4,0 unmark:7,0 flag:4,0 reveal:2,0 reveal:4,0 reveal:0,0"
    )
    assert draw_game(game.recording.play_to_end()) == ["#1..xuuu"]


HELD_BY_TWO_FLAGS = "0 right 2,0; 0 right 6,0; 0 left 4,0"


def test_a_cascade_that_our_flags_cannot_hold_keeps_its_result_and_time():
    script = f"{HELD_BY_TWO_FLAGS}; 1 right 2,0; 2 left 2,0; 3 right 6,0; 900 left 6,0"
    game = imported("*.......", script)
    assert (game.end.state, game.ms) == ("won", 900)


def test_a_loss_after_our_rules_have_won_is_refused():
    with pytest.raises(BadInput, match="more flags than mines"):
        imported("*.......", f"{HELD_BY_TWO_FLAGS}; 1 right 2,0; 2 left 2,0; 3 left 0,0")


def test_a_game_with_question_marks_is_known_by_its_end():
    game = imported("*.*.*", "0 left 1,0; 1 right 3,0; 2 right 3,0; 3 right 3,0; 4 left 3,0")
    assert moves_in(game) == "reveal:1,0 flag:3,0 question:3,0 unmark:3,0 reveal:3,0"


def test_a_cascade_that_opens_flags_is_known_by_its_end():
    game = imported("*.....", "0 right 3,0; 7 left 5,0")
    assert moves_in(game) == "flag:3,0 reveal:5,0 unmark:3,0 reveal:3,0"
    assert game.end.state == "won"


@pytest.mark.parametrize("script", ["0 mv 0,0", "0 right 0,0", "0 left 1,0"])
def test_an_unfinished_game_is_refused(script):
    with pytest.raises(BadInput, match="neither won nor lost"):
        imported(BOARD, script)


@pytest.mark.parametrize(
    ("played", "back"),
    [
        ("flag:0,0 reveal:0,0 chord:1,1 unmark:0,0 flag:2,0", None),
        ("reveal:1,0 reveal:1,0 chord:1,0 flag:1,0", None),
        ("question:1,0 unmark:1,0 unmark:1,0", ""),
        ("flag:1,0 flag:1,0 question:1,0", "flag:1,0 unmark:1,0"),
        ("flag:1,0 flag:2,0 flag:3,0 flag:4,0", "flag:1,0 flag:2,0 flag:3,0"),
        (
            "flag:0,1 reveal:0,2 unmark:0,1 chord:0,2",
            "flag:0,1 reveal:0,2 unmark:0,1 reveal:0,1",
        ),
    ],
)
def test_a_file_says_all_of_our_moves_that_a_mouse_can_make(played, back):
    game = there_and_back(Recording(layout(BOARD), None, [(0, f"{played} reveal:4,2")]))
    assert moves_in(game) == f"{played if back is None else back} reveal:4,2".strip()


@pytest.mark.parametrize("ms", [0, 255, 256, 65_535, 65_791, 2**24, evf.MAX_MS])
def test_a_file_keeps_any_time_to_the_millisecond(ms):
    recording = Recording(layout(BOARD), None, [(0, "reveal:1,0"), (ms, "reveal:0,0")])
    assert there_and_back(recording).ms == ms


def test_a_game_of_fifty_days_is_refused():
    recording = Recording(layout(BOARD), None, [(0, "reveal:1,0"), (2**32, "reveal:0,0")])
    with pytest.raises(NotAllowed, match="49 days"):
        evf.write(recording, "Test")


def test_a_joined_log_keeps_its_time():
    recording = Recording(layout(BOARD), None, [(40, "reveal:1,0 flag:2,0"), (90, "reveal:0,0")])
    assert [ms for ms, _ in there_and_back(recording).recording.batches] == [0, 40, 90]


def random_layout(dice):
    width, height = dice.randint(1, 7), dice.randint(2, 5)
    grid = CLASSIC.grid(width, height)
    mined = dice.sample(range(grid.size), dice.randint(0, grid.size // 3))
    return Layout.from_mines(grid, dict.fromkeys(mined, 1))


def random_game(dice):
    board = random_layout(dice)
    game, log, ms = Game.from_layout(board), [], 0
    actions = [action for action in Action if action is not Action.NEGATIVE_FLAG]
    while not game.state.is_over:
        cell, action = dice.randrange(board.grid.size), dice.choice(actions)
        if action is Action.REVEAL and board.sign(cell) and dice.random() < 0.9:
            continue
        ms += 0 if game.state == "ready" else dice.choice([0, 7, 300, 70_000])
        if game.play(move := Move(action, *board.grid.xy(cell))):
            log.append((ms, str(move)))
    return Recording(board, None, log)


def open_cells(cells):
    return [cell for cell, symbol in enumerate(cells) if symbol in OPEN]


@pytest.mark.slow
def test_random_games_come_back_from_their_files():
    dice = random.Random(1)
    for recording in (random_game(dice) for _ in range(300)):
        game, back = recording.play_to_end(), there_and_back(recording)
        assert (back.end.state, back.ms) == (game.state, recording.batches[-1][0])
        assert open_cells(back.end.cells) == open_cells(game.cells)
        assert back.recording.play_to_end().cells == back.end.cells


@pytest.mark.slow
@needs_toollib
def test_the_library_plays_our_files_to_the_same_end():
    dice = random.Random(2)
    recordings = [random_game(dice) for _ in range(300)]
    read = analyse_with_toollib([evf.write(recording, "Test") for recording in recordings])
    for recording, theirs in zip(recordings, read, strict=True):
        game = recording.play_to_end()
        assert (theirs["layout"], theirs["result"]) == (recording.layout.text, game.state)
        assert (theirs["open"], theirs["ms"]) == (open_cells(game.cells), recording.batches[-1][0])


@pytest.mark.slow
@needs_toollib
def test_random_mice_end_their_games_as_the_library_has_it():
    dice, cases = random.Random(3), []
    for _ in range(400):
        board = random_layout(dice)
        gestures = ["left", *dice.choices(["lc", "lr", "rc", "rr", "mr", "left", "right"], k=150)]
        places = (board.grid.xy(dice.randrange(board.grid.size)) for _ in gestures)
        steps = (f"{ms} {gestures[ms]} {x},{y}" for ms, (x, y) in enumerate(places))
        cases.append((str(board), "; ".join(steps)))
    compared = 0
    for case, theirs in zip(
        cases, analyse_with_toollib([evf_file(*case) for case in cases]), strict=True
    ):
        if theirs["result"] != "playing":
            board, script = case
            game = imported(board, "; ".join(script.split("; ")[: theirs["ms"] + 1]))
            assert (game.end.state, game.ms) == (theirs["result"], theirs["ms"])
            if (opened := open_cells(game.end.cells)) != theirs["open"]:
                assert set(opened) > set(theirs["open"])
                assert game.end.cells.count(FLAG) == board.count("*"), "a flag was left over"
            compared += 1
    assert compared > 300


def test_a_board_file_is_its_size_and_its_mines():
    data = mbf.write(layout(BOARD))
    assert data == bytes([5, 3, 0, 3, 0, 0, 2, 0, 4, 2])
    assert (detect_file_type(data), str(mbf.read(data))) == (FileType.MBF, BOARD)


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"*rmv\0\2rest", FileType.RMV),
        (b"\x11Minesweeper Clone\t2004-2005 rest", FileType.MVF),
        (b"4\n\n\n\n\3rest", FileType.AVF),
        (b"\0\0\0\0\0\3 rest [0|1.2.2025.17:33:58|1.17:34:08|B12T10.20]", FileType.AVF),
        (evf_file(), FileType.EVF),
        (evf.write(Recording(layout("*" * 99 + "."), None, [(0, "reveal:0,0")]), ""), FileType.EVF),
        (mbf.write(layout("/".join(["*" * 51 + "."] * 100))), FileType.MBF),
        (mbf.write(layout("/".join(["*.."] * 8))), FileType.MBF),
    ],
    ids=lambda value: value if isinstance(value, FileType) else "",
)
def test_the_content_says_what_a_file_is(data, kind):
    assert detect_file_type(data) is kind
