from concurrent.futures import ThreadPoolExecutor

import pytest

from models import GameRecord, LoggedBatch, Score, db
from tests.support.database import count_rows
from tests.support.player import HTMX, THREE_MINES


def test_an_answer_holds_the_cells_that_changed_or_were_named(ann):
    answer = ann.move(ann.start(board=THREE_MINES), "reveal:1,0 flag:0,0 unmark:4,2")
    assert answer.states == {"c-0-0": "flag", "c-1-0": "open", "c-4-2": "covered"}
    assert (answer.cells["c-1-0"].text, answer.id("flags-left").text) == ("2", "2")
    assert all("hx-swap-oob" in cell for cell in answer.cells.values())


def test_many_cells_come_as_their_rows(ann):
    answer = ann.move(ann.start(board="....../....../....../******/......"), "reveal:0,0")
    assert [row["id"] for row in answer.all(having="hx-swap-oob")][:3] == ["r-0", "r-1", "r-2"]
    assert len(answer.cells) == 18


def test_a_one_cell_answer_is_small_on_the_largest_board(ann):
    game = ann.start(board="/".join(["*." * 50] * 100))
    response = ann.client.post(f"{game}/moves", data={"moves": "reveal:99,99"}, headers=HTMX)
    assert 'data-state="open"' in response.text
    assert len(response.data) <= 1000


def test_without_htmx_a_move_leads_to_the_page(ann):
    game = ann.start(board=THREE_MINES)
    response = ann.client.post(f"{game}/moves", data={"moves": "flag:0,0"})
    assert (response.status_code, response.location) == (303, game)


@pytest.mark.parametrize("since", ["", "0", "3"])
def test_a_repeated_batch_is_not_played_again(ann, since):
    game = ann.start(board="*../.../..*")
    batch = "reveal:1,0 chord:1,0 flag:1,1"  # A second time, its chord would hit the mine.
    ann.move(game, batch, batch="one", since="0")
    again = ann.move(game, batch, batch="one", since=since)
    assert (again.status, len(again.cells)) == (("playing", 3), 9)


def test_a_sender_who_is_behind_gets_the_whole_board(ann):
    game = ann.start(board=THREE_MINES)
    assert len(ann.move(game, "flag:0,0", since="0").cells) == 1
    assert len(ann.move(game, "flag:2,0", since="0").cells) == 15


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"moves": "flag:0,0 dig:1,1"}, "“dig:1,1” is not a move"),
        ({"moves": "flag:0,0 reveal:5,0"}, "off the board"),
        ({"moves": "flag:0,0 " * 201}, "up to 200 moves"),
        ({"moves": "flag:0,0", "since": "soon"}, "“since” must be a whole number"),
        ({"moves": "flag:0,0", "batch": "\0"}, "letters and digits"),
    ],
)
def test_a_bad_batch_changes_nothing(ann, fields, cause):
    game = ann.start(board=THREE_MINES)
    assert cause in ann.move(game, status=400, **fields).text
    assert ann.get(game).status == ("ready", 0)


def test_a_loss_shows_the_whole_board_and_the_figures(ann, clock):
    game = ann.start(board=THREE_MINES, moves="reveal:1,0 flag:1,1")
    clock.advance(2)
    answer = ann.move(game, "flag:2,0 reveal:0,0")
    assert [answer.states[f"c-{xy}"] for xy in ("0-0", "2-0", "4-2", "1-1", "3-0")] == [
        "mine", "flag", "mine", "wrong-flag", "unopened",
    ]  # fmt: skip
    assert [cell["id"] for cell in answer.all(having="data-exploded")] == ["c-0-0"]
    result = answer.id("result").text
    assert "Time 2.000 s" in result
    assert "3BV 1 of 3 3BV/s 0.50 Efficiency 25%" in result.partition("Try again from here")[2]


def test_a_win_on_the_first_click_takes_no_time(ann):
    answer = ann.move(ann.start(board="*../.../..."), "reveal:2,2")
    assert (answer.id("status")["data-ms"], answer.id("status")["data-bbbv"]) == ("0", "1")
    assert (answer.states["c-0-0"], answer.id("flags-left").text) == ("flag", "0")
    assert "3BV/s –" in answer.id("result").text


@pytest.mark.both_databases
def test_the_clock_runs_from_the_first_reveal_to_the_last_move(ann, clock):
    game = ann.start(board=THREE_MINES, moves="flag:0,0")
    clock.advance(50)
    ann.move(game, "reveal:1,0")
    clock.advance(30 * 86400 + 0.25)
    assert ann.get(game).id("clock").text == "2592000"
    ann.finish(game)
    clock.advance(50)
    assert ann.get(game).id("status")["data-ms"] == "2592000250"


def test_the_clock_never_runs_back(ann, clock):
    game = ann.start(board=THREE_MINES, moves="reveal:1,0")
    clock.advance(-5)
    assert ann.finish(game).id("status")["data-ms"] == "0"


@pytest.mark.both_databases
def test_every_move_is_logged_with_its_batch_and_time(app, ann, clock):
    game = ann.start(board=THREE_MINES, moves="flag:0,0 reveal:1,0", batch="a")
    clock.advance(1.5)
    ann.move(game, "chord:1,0 reveal:2,0 reveal:3,0", batch="b")
    with app.app_context():
        batches = db.session.scalars(db.select(LoggedBatch).order_by(LoggedBatch.first_move))
        assert [(b.id, b.first_move, b.clock_ms, b.moves) for b in batches] == [
            ("a", 1, 0, "flag:0,0 reveal:1,0"),
            ("b", 3, 1500, "chord:1,0 reveal:2,0"),
        ]


def at_once(player, times, request):
    with ThreadPoolExecutor(times) as threads:
        return list(threads.map(request, [player.new_tab() for _ in range(times)], range(times)))


@pytest.mark.both_databases
def test_requests_at_the_same_moment_lose_no_move(ann):
    game = ann.start(board="*" * 12 + "/" + "." * 12)
    at_once(ann, 12, lambda tab, x: tab.move(game, f"flag:{x},0"))
    page = ann.get(game)
    assert (page.status, page.id("flags-left").text) == (("ready", 12), "0")


@pytest.mark.both_databases
def test_first_reveals_at_the_same_moment_share_one_layout(ann):
    game = ann.start(level="expert")
    answers = at_once(ann, 6, lambda tab, _: tab.move(game, "reveal:9,9", since="0"))
    final = ann.get(game)
    assert final.status == ("playing", 6)
    assert all(answer.states.items() <= final.states.items() for answer in answers)


@pytest.mark.both_databases
def test_a_win_from_several_tabs_at_once_is_one_score(app, ann):
    game = ann.start(moves="reveal:4,4")
    at_once(ann, 6, lambda tab, _: tab.finish(game))
    assert count_rows(app, Score) == 1


@pytest.mark.both_databases
def test_a_players_wins_at_the_same_moment_leave_the_best_standing(ann, clock):
    games = []
    for _ in range(6):
        games.append(ann.start(level="intermediate", moves="reveal:4,4"))
        clock.advance(1)
    at_once(ann, 6, lambda tab, index: tab.finish(games[index]))
    assert ann.scores(level="intermediate") == [("Anonymous", pytest.approx(1, abs=0.002))]


@pytest.mark.both_databases
def test_twin_first_clicks_make_one_game(app, ann):
    ann.get("/")
    at_once(ann, 6, lambda tab, _: tab.post("/games", moves="reveal:4,4", batch="same"))
    assert count_rows(app, GameRecord) == count_rows(app, LoggedBatch) == 1


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("reveal:1,0", "2, at row 1, column 2"),
        ("reveal:0,2", "8 cells opened, at row 3, column 1"),
        ("flag:0,0 unmark:0,0", "flag, at row 1, column 1. mark removed, at row 1, column 1"),
        ("chord:0,0", "nothing opened, at row 1, column 1"),
        ("reveal:2,0", "mine: game lost, at row 1, column 3"),
    ],
)
def test_an_answer_says_what_its_moves_did(ann, moves, words):
    assert ann.move(ann.start(board=THREE_MINES), moves).id("announce").text == words
