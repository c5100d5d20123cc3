from concurrent.futures import ThreadPoolExecutor

import pytest

from game.formats import clicks_to_moves
from models import GameRecord, LoggedBatch, Score, db
from tests.support.database import count_rows
from tests.support.devices import link_device
from tests.support.imports import get_move_log, get_refusal, import_game, upload_file
from tests.support.markup import parse
from tests.support.operator import get_day_counts
from tests.support.player import HTMX, get_game_id
from tests.support.player import Player as Browser
from tests.support.replay_files import (
    BOARD,
    WIN,
    evf_file,
    longest_evf_file,
    needs_toollib,
    reference_files,
)
from web.identity import PlayerChanged
from web.imports import run_parser, save_import

pytestmark = [needs_toollib, pytest.mark.usefixtures("unhurried")]


def test_a_replay_becomes_a_finished_game_that_anyone_can_watch(ann, bob):
    ann.win(name="Ann")
    game = import_game(ann, evf_file(), name="NOTES.TXT")
    record = ann.load_game(game)
    assert (record.source, record.unranked, record.state) == ("import", "import", "won")
    assert (record.layout, record.level) == (BOARD.replace("/", ""), "custom")
    assert (record.clock_ms, record.updated_at - record.started_at) == (2500, 2500)
    assert get_move_log(ann, game)[:3] == [
        (0, "reveal:0,2"),
        (250, "flag:0,0"),
        (800, "reveal:4,0"),
    ]
    for player in (ann, bob):
        page = player.get(f"{game}/replay")
        assert page.all("h1")[0].text == "Imported game"
        assert "Ann" not in page.text
        assert "Kari" not in page.text
    assert bob.post(f"{game}/review").all(having="data-verdict")
    assert "imported from a file" in ann.get(game).text
    assert count_rows(ann.app, Score) == 1


def test_an_imported_loss_can_be_tried_again_and_its_board_played(ann):
    game = import_game(ann, evf_file(script="0 left 0,2; 500 left 0,0"))
    ann.post(f"{game}/verdict")
    assert ann.get(ann.client.post(f"{game}/retry").location).status == ("playing", 1)
    assert ann.load_game(ann.start(board_of=get_game_id(game))).layout == ann.load_game(game).layout


@pytest.mark.parametrize(("mines", "level"), [(10, "beginner"), (11, "custom")])
def test_a_board_like_a_levels_gets_that_level(ann, mines, level):
    cells = ("*" * mines).ljust(81, ".")
    board = "/".join(cells[at : at + 9] for at in range(0, 81, 9))
    record = ann.load_game(import_game(ann, evf_file(board, "0 left 8,8")))
    assert (record.level, record.state, record.unranked) == (level, "won", "import")


@pytest.mark.parametrize("board", [".", "...", "*."])
def test_any_board_that_could_be_given_is_imported(ann, board):
    game = import_game(ann, evf_file(board, f"0 left {len(board) - 1},0"))
    assert ann.get(f"{game}/replay").status == ("won", 1)
    ann.post(f"{game}/review")


def test_an_import_leaves_the_game_in_play_and_the_side_panel_alone(ann, clock):
    ann.win(12)
    ann.start(moves="reveal:4,4", level="expert")
    before = ann.get("/").status, ann.client.get("/new/record", headers=HTMX).text
    clock.advance(1)
    import_game(ann, evf_file())
    assert (ann.get("/").status, ann.client.get("/new/record", headers=HTMX).text) == before


def test_the_same_game_counts_once_for_each_player(ann, bob):
    game = import_game(ann, evf_file())
    again = parse(upload_file(ann, evf_file(name=b"Renamed"), headers=HTMX).text).all("p")[0]
    assert (again["data-outcome"], again.all("a")[0]["href"]) == ("known", f"{game}/replay")
    assert import_game(bob, evf_file()) != game
    assert import_game(ann, evf_file(script=WIN.replace("2600", "2601"))) != game
    assert count_rows(ann.app, GameRecord) == 3


def test_a_game_is_found_again_whatever_device_it_came_from(ann, monkeypatch):
    game = import_game(ann, evf_file())
    monkeypatch.setattr(save_import, "derive_id", lambda _: "0" * 24)
    assert import_game(ann, evf_file()) == game


@pytest.mark.both_databases
def test_a_file_sent_thrice_at_once_makes_one_game(ann):
    ann.start()
    with ThreadPoolExecutor(3) as threads:
        [game] = set(threads.map(import_game, [ann.new_tab() for _ in range(3)], [evf_file()] * 3))
    assert len(get_move_log(ann, game)) == ann.load_game(game).moves


@pytest.mark.both_databases
def test_a_game_that_an_earlier_release_pruned_comes_back_and_a_deleted_one_is_new(ann):
    game = import_game(ann, evf_file())
    log = get_move_log(ann, game)
    with ann.app.app_context(), db.engine.begin() as connection:
        connection.execute(GameRecord.__table__.update().values(layout=None, cells=""))
        connection.execute(LoggedBatch.__table__.delete())
    assert (import_game(ann, evf_file()), get_move_log(ann, game)) == (game, log)
    assert ann.get(f"{game}/replay").status[0] == "won"
    ann.client.post("/player/delete", data={"confirm": "on"})
    assert count_rows(ann.app, LoggedBatch) == 0
    assert get_move_log(ann, import_game(ann, evf_file())) == log


def test_a_request_that_is_begun_again_reads_its_file_again(ann, monkeypatch):
    save = save_import.save_replay

    def change_hands(_imported):
        monkeypatch.setattr(save_import, "save_replay", save)
        raise PlayerChanged

    monkeypatch.setattr(save_import, "save_replay", change_hands)
    assert ann.load_game(import_game(ann, evf_file())).state == "won"


def test_a_board_file_gives_a_game_on_a_given_board(ann, monkeypatch):
    monkeypatch.setattr(run_parser, "find_spec", lambda _: None)
    game = import_game(ann, bytes([5, 3, 0, 3, 4, 2, 0, 0, 2, 0]), name="game.avf")
    record = ann.load_game(game)
    assert (record.source, record.layout) == ("given", BOARD.replace("/", ""))
    assert ann.get(game).status == ("ready", 0)
    ann.finish(game)


@pytest.mark.parametrize(
    ("file", "start"),
    [([5, 1, 0, 1, 1, 0], 3), ([3, 1, 0, 2, 0, 0, 1, 0], 2), ([3, 3, 0, 0], 4)],
    ids=["a blank", "a number, where there is no blank", "the middle"],
)
def test_a_board_file_gets_a_marked_start(ann, file, start):
    assert ann.load_game(import_game(ann, bytes(file))).start == start


def test_without_the_library_the_page_and_the_refusal_say_so(ann, monkeypatch):
    assert "not available" not in ann.get("/imports").text
    monkeypatch.setattr(run_parser, "find_spec", lambda _: None)
    assert "not available" in ann.get("/imports").text
    assert "not available" in get_refusal(ann, evf_file(), 409)


@pytest.mark.slow
def test_the_longest_game_is_imported(make_app):
    ann = Browser(make_app(RATELIMIT_ENABLED=True))
    record = ann.load_game(import_game(ann, longest_evf_file(20_000)))
    assert (record.moves, record.clock_ms) == (clicks_to_moves.MAX_MOVES, 20_000)


@pytest.mark.slow
def test_the_reference_files_give_their_games(make_app):
    ann, files = Browser(make_app(RATELIMIT_ENABLED=True)), reference_files()
    assert len(files) == 24
    for wanted, data in files:
        if wanted["result"] == "unreadable":
            assert "This version" in get_refusal(ann, data)
            continue
        record = ann.load_game(game := import_game(ann, data))
        assert (record.layout, record.width) == ("".join(wanted["rows"]), len(wanted["rows"][0]))
        assert (record.bbbv, record.clock_ms) == (wanted["bbbv"], wanted["ms"])
        assert ann.get(f"{game}/replay").status[0] == wanted["result"]


def test_imports_follow_a_merge_and_are_counted_apart(ann, bob, operator):
    ann.win()
    ann.win()
    game = import_game(bob, evf_file())
    link_device(ann, bob)
    assert import_game(ann, evf_file()) == game
    cards = ann.get("/stats").all("section", "data-level")
    assert ["imported" in card.all("h2")[0].text for card in cards] == [False, True]
    assert get_day_counts(operator)[0] == "2031-05-14 1 2"


def test_an_imported_game_is_not_said_to_be_its_importers_play(ann):
    won = ann.get(import_game(ann, evf_file()))
    assert won.id("outcome").text == "Game won"
    assert won.id("name") is None
    lost = ann.get(import_game(ann, evf_file(script="0 left 0,2; 1500 left 0,0")))
    assert "a win would have taken" in lost.id("pace").text
    assert lost.id("retry")
