import pytest

from game.solver.budget import Budget
from models import ReviewedMove
from tests.support.database import count_rows
from tests.support.markup import parse
from tests.support.player import get_game_id
from tests.support.requirements import load_reference
from web.replay import reviews

UNLUCKY = {"board": "*....*.", "moves": "flag:5,0 reveal:1,0 reveal:0,0"}


def verdicts(answer):
    return {item["data-move"]: item["data-verdict"] for item in answer.id("review").all("li")}


def test_anyone_can_see_a_finished_game_after_any_move(ann, bob):
    game = ann.start(**UNLUCKY)
    assert set(bob.get(f"{game}/replay", move="0").states.values()) == {"covered"}
    middle = bob.get(f"{game}/replay", move=" 2")
    assert (middle.status, middle.cells["c-1-0"].text) == (("playing", 2), "1")
    assert bob.get(f"{game}/replay").states == ann.get(game).states
    assert "from 0 to 3" in bob.get(f"{game}/replay", 400, move="4").text


def test_an_unfinished_game_has_no_replay_review_or_copy(ann, bob):
    game = ann.start(moves="reveal:4,4")
    for player, status in (ann, 409), (bob, 404):
        player.get(f"{game}/replay", status)
        player.post(f"{game}/review", status)
        player.post(f"{game}/verdict", status)
        player.post("/games", status, board_of=get_game_id(game))


def test_a_win_has_no_losing_move(ann):
    ann.post(ann.win() + "/verdict", 409)


@pytest.mark.slow
def test_real_games_replay_to_their_recorded_end(ann):
    for recorded in load_reference("games.jsonl"):
        game, moves = ann.start(board="/".join(recorded["rows"])), recorded["moves"]
        for at in range(0, len(moves), 200):
            ann.move(game, " ".join(move for _, move in moves[at : at + 200]))
        end = ann.get(f"{game}/replay")
        assert (end.status, end.states) == ((recorded["result"], len(moves)), ann.get(game).states)


def test_a_score_links_to_its_replay(ann, bob):
    game = ann.win()
    assert [link["href"] for link in bob.get("/scores").id("scores").all("a")] == [
        f"{game}/replay?move=0"
    ]


@pytest.mark.usefixtures("unhurried")
def test_a_review_is_started_by_no_get_and_worked_out_once(app, ann, bob, monkeypatch):
    game = ann.start(**UNLUCKY)
    assert (bob.get(f"{game}/replay").id("review"), count_rows(app, ReviewedMove)) == (None, 0)
    answer = bob.post(f"{game}/review")
    assert verdicts(answer) == {"2": "first", "3": "forced-guess"}
    assert all(words in answer.text for words in ("A poor guess", "chance of winning"))
    assert [mark["class"] for mark in answer.all("path", "transform")] == ["forced-guess"]
    monkeypatch.setattr(reviews, "run_in_pool", None)
    for again in (ann.post(f"{game}/review"), ann.get(f"{game}/replay")):
        assert verdicts(again) == verdicts(answer)


def test_a_slow_review_goes_in_saved_steps_with_progress(ann, monkeypatch):
    monkeypatch.setattr(reviews, "run_in_pool", lambda task, _seconds: task(Budget(float, 0)))
    game = ann.start(**UNLUCKY)
    assert "Judged 1 of 2 moves" in ann.post(f"{game}/review", 202).text
    assert len(verdicts(parse(ann.client.post(f"{game}/review").text))) == 2


@pytest.mark.usefixtures("unhurried")
@pytest.mark.parametrize(
    ("board", "moves", "words"),
    [
        ("*....*.", "reveal:1,0 reveal:0,0", "A poor guess: nothing was safe"),
        ("*...", "reveal:1,0 reveal:0,0", "A safe cell was available"),
        (".*..*", "reveal:0,0 reveal:1,0", "provably a mine"),
        (".*..*", "reveal:0,0 reveal:2,0 flag:3,0 chord:2,0", "A flag was wrong"),
    ],
)
def test_a_loss_is_answered_first_and_explained_after(app, ann, board, moves, words):
    game = ann.start(board=board)
    asking = ann.move(game, moves).id("verdict")
    assert count_rows(app, ReviewedMove) == 0
    answer = ann.post(asking["hx-post"])
    assert words in answer.text
    assert answer.all("a")[0]["href"] == f"{game}/replay?move={moves.count(' ')}"


def test_a_finished_board_can_be_played_unranked_with_its_first_click_marked(ann, bob):
    game = ann.start(moves="flag:0,0 reveal:6,2")
    ann.move(game, "unmark:0,0")
    page = ann.finish(game)
    [link] = [button["data-copy-link"] for button in page.all(having="data-copy-link")]
    copy = bob.start(board_of=get_game_id(game))
    for board in (bob.get(link), bob.get(copy)):
        assert [cell["id"] for cell in board.all(having="data-start")] == ["c-6-2"]
    assert bob.load_game(copy).layout == ann.load_game(game).layout
    assert "Unranked" in bob.finish(copy).text
    assert len(bob.scores()) == 1


def test_a_first_click_that_hit_a_mine_is_not_marked(ann):
    game = ann.start(board="*./..", start="1,1", moves="reveal:0,0")
    [start] = ann.get("/new", board_of=get_game_id(game)).all(having="data-start")
    assert start["id"] == "c-1-1"


def test_the_form_describes_a_shared_board(ann, bob):
    page = bob.get("/new", board_of=get_game_id(ann.win(level="advanced", variant="knight")))
    chosen = [option["value"] for option in page.id("new-game").all("option", "selected")]
    assert chosen == ["advanced", "knight"]


@pytest.mark.slow
@pytest.mark.parametrize("move", ["", "0", "2"])
def test_the_largest_boards_replay_is_under_600_kb_and_has_every_cell(ann, move):
    board = "/".join(["." + "-" * 99] * 100)  # "negative-mine" is the longest state.
    game = ann.start(board=board, variant="negative", moves="reveal:0,0 flag:0,1 reveal:5,5")
    response = ann.client.get(f"{game}/replay?move={move}")
    assert len(response.data) < 600_000
    page = parse(response.text)
    assert (len(page.cells), page.cells["c-0-0"].text) == (10_000, "" if move == "0" else "-2")
    assert move or page.states == ann.get(game).states


def heading(player, game):
    return player.get(f"{game}/replay").all("h1")[0].text


def test_a_replay_shows_a_name_only_once_a_score_has_made_it_public(ann, bob):
    ann.post("/player", name="<i>Ann</i>")
    lost = ann.start(**UNLUCKY)
    assert (heading(ann, lost), heading(bob, lost)) == ("Your game", "Anonymous game")
    assert "Ann" not in bob.client.get(f"{lost}/replay").text
    won = ann.win()
    for game in won, lost:
        page = bob.get(f"{game}/replay")
        assert page.all("bdi")[0].text == "<i>Ann</i>"
        assert page.all("title")[0].text == "<i>Ann</i>’s game · Replay · Minesweeper"
    ann.post("/player", name="Private")
    assert "Ann" in heading(bob, won)
    assert heading(bob, ann.start(**UNLUCKY)) == "Anonymous game"


def test_a_replays_description_says_what_it_leads_to(ann, bob):
    page = bob.get(f"{ann.win()}/replay")
    [about] = [meta for meta in page.all("meta", "name") if meta["name"] == "description"]
    assert about["content"].startswith("A game of Minesweeper (Beginner · Classic), won in")
