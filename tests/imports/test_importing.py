from concurrent.futures import ThreadPoolExecutor

import pytest

from game.formats import clicks_to_moves
from models import GameRecord, LoggedBatch, ReviewedMove, Score, db
from tests.support.database import count_rows
from tests.support.devices import link_device
from tests.support.imports import download_file, get_move_log, get_refusal, import_game, upload_file
from tests.support.markup import parse
from tests.support.operator import get_day_counts
from tests.support.player import HTMX, get_game_id
from tests.support.player import Player as Browser
from tests.support.replay_files import (
    BOARD,
    WIN,
    evf_file,
    longest_evf_file,
    mbf_file,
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
        assert import_game(ann, download_file(ann, game)) == game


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


@pytest.mark.parametrize(
    "text",
    [
        "04 03 00 02 00 00 03 02",
        "0403000200000302\n",
        "\ufeff04 03 00 02 \r\n00\t00\r\n03 02\r\n\r\n",
        "0x04, 0x03, 0x00, 0x02, 0x00, 0x00, 0x03, 0x02",
        "\u200e04\xa003 00 02 00 00 03 02\u200b",
    ],
)
def test_a_board_may_be_hexadecimal_text(ann, text):
    record = ann.load_game(import_game(ann, text.encode()))
    assert (record.width, record.layout) == (4, "*..........*")


@pytest.mark.both_databases
def test_an_import_is_listed_under_the_level_of_its_board(ann):
    small = import_game(ann, evf_file("********/**......" + "/........" * 6, "0 left 7,7"))
    expert = import_game(ann, mbf_file(30, 16, 99).hex(" ").upper().encode())
    ann.post(f"{expert}/moves", moves="reveal:0,0")
    chosen = ann.start(level="custom", width=8, height=8, mines=10, moves="reveal:4,4")
    ann.finish(chosen)
    # The rows say `custom`, as those from earlier releases do.
    assert {ann.load_game(game).level for game in (small, expert)} == {"custom"}
    assert "Imported · Beginner" in ann.get(f"{small}/replay").text
    assert {card.all("h2")[0].text for card in ann.get("/stats").all("section", "data-level")} == {
        "Beginner · Classic 8 × 8 · 10 mines imported",
        "Expert · Classic unranked",
        "Custom · Classic 8 × 8 · 10 mines unranked",
    }
    lines = ann.client.get("/stats.csv").text.splitlines()
    for level, game in ("beginner", small), ("expert", expert), ("custom", chosen):
        [row] = ann.get("/stats", level=level).id("history").all("tr")[1:]
        assert row.text.startswith(level.title())
        assert row.all("a")[0]["href"].startswith(game)
        assert any(f'"{level}","classic"' in line and game in line for line in lines)


def test_the_download_of_an_import_is_the_same_game(ann):
    # The second flag is one too many for our rules, so the download leaves it out.
    script = "0 left 1,0; 100 right 0,0; 200 right 2,0; 950 right 2,0; 990 left 2,0"
    game = import_game(ann, evf_file("*...", script))
    assert import_game(ann, download_file(ann, game)) == game


def test_other_clicks_in_the_same_time_are_another_game(ann):
    game = import_game(ann, evf_file())
    assert import_game(ann, evf_file(script=WIN.replace("350 right 0,0; ", ""))) != game


@pytest.mark.both_databases
def test_one_imported_game_can_be_deleted_by_its_owner(ann, bob):
    won, game = ann.win(), import_game(ann, evf_file())
    ann.post(f"{game}/review")
    url = ann.get(f"{game}/replay").id("delete-game")["action"]
    assert bob.get(f"{game}/replay").id("delete-game") is None
    assert ann.get(f"{won}/replay").id("delete-game") is None
    bob.post(url, 404, confirm="on")
    ann.post(url, 400)
    ann.post(f"/imports/{get_game_id(won)}/delete", 409, confirm="on")
    assert count_rows(ann.app, ReviewedMove) > 0
    assert ann.client.post(url, data={"confirm": "on"}).location == "/stats?source=import#games"
    ann.get(f"{game}/replay", 404)
    assert [count_rows(ann.app, table) for table in (GameRecord, Score, ReviewedMove)] == [1, 1, 0]
    assert get_move_log(ann, game) == []
    assert ann.load_game(import_game(ann, evf_file())).state == "won"
